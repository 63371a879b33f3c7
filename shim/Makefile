# make builds libfwlib32.so, and make dll builds Fwlib64.dll.
OUT ?= build
WINDOWS_CC ?= x86_64-w64-mingw32-gcc
CFLAGS ?= -O2 -g -Wall -Wextra
FLAGS = -std=gnu11 -shared -DFOCAS_SHIM_BUILD $(CFLAGS)
SOURCES = $(wildcard *.c)

.PHONY: so dll
so: $(OUT)/libfwlib32.so
dll: $(OUT)/Fwlib64.dll

# Programs that were linked with FANUC's library ask for it by the name that ends in .1.
$(OUT)/libfwlib32.so: $(SOURCES) $(wildcard *.h)
	mkdir -p $(OUT)
	$(CC) $(FLAGS) -fPIC -fvisibility=hidden -pthread -Wl,-soname,libfwlib32.so.1 -o $@ $(SOURCES)
	ln -sf libfwlib32.so $@.1

$(OUT)/Fwlib64.dll: $(SOURCES) $(wildcard *.h)
	mkdir -p $(OUT)
	$(WINDOWS_CC) $(FLAGS) -static -o $@ $(SOURCES) -lws2_32
