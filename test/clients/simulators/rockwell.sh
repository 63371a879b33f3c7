pypi pycomm3==1.2.14
if [ "$tier" = full ]; then
  pypi pylogix==1.1.5 cpppo==5.2.5
  if [ ! -e "$tools/plctag/bin_dist/libplctag.so" ]; then
    # The crate plctag-sys carries libplctag 2.6.3. The tests call it from Python, so Cargo only fetches.
    debian cmake make g++
    command -v cargo >/dev/null || debian cargo
    crate=$tools/plctag-sys
    mkdir -p "$crate/src" && touch "$crate/src/lib.rs"
    printf '[package]\nname = "clients"\nversion = "0.0.0"\n[dependencies]\nplctag-sys = "=0.3.4"\n' >"$crate/Cargo.toml"
    (cd "$crate" && cargo vendor --quiet --respect-source-config >/dev/null)
    cmake -S "$crate/vendor/plctag-sys/libplctag" -B "$tools/plctag" -DBUILD_EXAMPLES=0 -DCMAKE_C_FLAGS=-w -DCMAKE_BUILD_TYPE=Release >/dev/null
    cmake --build "$tools/plctag" --target plctag_dyn >/dev/null
  fi
fi
