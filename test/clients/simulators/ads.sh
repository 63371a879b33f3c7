pypi pyads==3.6.0
if [ "$tier" = full ]; then
  command -v cargo >/dev/null || debian cargo
  command -v mvn >/dev/null || debian maven
  command -v javac >/dev/null || debian default-jdk-headless
  cargo build --quiet --manifest-path test/drivers/ads/rust/Cargo.toml --target-dir "$tools/ads-rust"
  mvn --quiet --batch-mode --file test/drivers/ads/plc4x/pom.xml dependency:copy-dependencies \
    -DoutputDirectory="$tools/plc4x-ads"
  javac -cp "$tools/plc4x-ads/*" -d "$tools/plc4x-ads" test/drivers/ads/plc4x/Adapter.java
fi
