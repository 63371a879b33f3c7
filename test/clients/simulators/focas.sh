debian gcc libc6-dev make
pypi pyfocas==0.1.1
make --silent -C shim OUT="$tools/focas"
if [ "$tier" = full ]; then debian gcc-mingw-w64-x86-64-win32 wine wine64; fi
