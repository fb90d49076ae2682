# A thin front for CMake. Each target first installs the packages that it needs, if any are missing.
#
#   make           the library and the command, build/frisket
#   make demo      the example scenes, as pictures in build/demo
#   make install   installs them under PREFIX, by default /usr/local; also takes DESTDIR
#   make deb       a Debian package of the same, as build/frisket_*.deb
#   make test      the tests, plain and under sanitizers; MODELS=folder outlines your models too
#   make bench     the benchmark; ONLY=word picks the rows that hold it
#   make bench-peers  the same against Skia, Qt, three.js and f3d; also takes ROUNDS=number
#   make web       the WebGL example, as build/web/index.html
#   make lint      clang-format, clang-tidy, and warnings as errors
#   make format    reformats the sources
#   make pictures  redraws the manual's pictures

BUILD ?= build
PREFIX ?= /usr/local
SOURCES = $(shell find include src cli examples tests bench -name node_modules -prune -o \
	\( -name '*.[ch]' -o -name '*.cpp' \) -print)
SCENES = $(wildcard examples/scenes/*.json)

# $(call configure,FOLDER,DEVELOPING,OPTIONS)
configure = cmake -S . -B $(1) -G Ninja --log-level=WARNING -DFRISKET_BUILD_TESTS=$(2) \
	-DFRISKET_TEST_MODELS="$(if $(MODELS),$$(realpath "$(MODELS)"))" $(3)

.PHONY: all demo install deb test bench bench-peers web lint format pictures clean

all:
	@scripts/setup.sh build
	@test -f $(BUILD)/build.ninja || $(call configure,$(BUILD),OFF)
	@cmake --build $(BUILD)

demo: all
	@mkdir -p $(BUILD)/demo
	@set -e; for scene in $(SCENES); do \
		picture=$(BUILD)/demo/$$(basename $$scene .json).png; \
		$(BUILD)/frisket render $$scene -o $$picture; echo $$picture; \
	done
	$(BUILD)/frisket outline examples/scenes/models/robot.obj -o $(BUILD)/demo/robot.png

install: all
	umask 022 && DESTDIR="$(DESTDIR)" cmake --install $(BUILD) --prefix "$(PREFIX)"

deb: all
	@scripts/setup.sh deb
	cd $(BUILD) && umask 022 && cpack

test:
	@scripts/setup.sh build test
	$(call configure,$(BUILD),ON)
	cmake --build $(BUILD)
	ctest --test-dir $(BUILD) --output-on-failure -j $$(nproc)
	$(call configure,$(BUILD)/sanitized,ON,-DFRISKET_SANITIZE=ON)
	cmake --build $(BUILD)/sanitized
	ctest --test-dir $(BUILD)/sanitized --output-on-failure -j $$(nproc)

bench: all
	$(BUILD)/bench/frisket-bench $(ONLY)

bench-peers: all
	@scripts/setup.sh peers
	@bench/peers/build.sh $(BUILD)/peers >&2
	@xvfb-run -a -s '-screen 0 1920x1080x24' node bench/peers/main.js --build $(BUILD) \
		$(if $(ROUNDS),--rounds $(ROUNDS)) --only '$(ONLY)'

web:
	@scripts/setup.sh web
	scripts/web.sh examples/web $(BUILD)/web
	@echo Open $(BUILD)/web/index.html

lint:
	@scripts/setup.sh build test lint
	clang-format --dry-run --Werror $(SOURCES)
	$(call configure,$(BUILD)/lint,ON,-DFRISKET_WERROR=ON -DFRISKET_BUILD_PEERS=ON)
	cmake --build $(BUILD)/lint
	run-clang-tidy -quiet -p $(BUILD)/lint >$(BUILD)/lint/tidy.log 2>&1 || \
		{ grep -A3 -E 'error:|warning:' $(BUILD)/lint/tidy.log; false; }
	clang-tidy --quiet tests/fuzz/*.c -- -std=c11 -Iinclude -Icli -D_XOPEN_SOURCE=700
	clang-tidy --quiet examples/web/*.c tests/web/*.c bench/peers/web/*.c -- \
		$$(emcc --cflags) -Iinclude -Icli -Iexamples/web -Wno-unused-command-line-argument

format:
	@scripts/setup.sh format
	clang-format -i $(SOURCES)

pictures: all
	scripts/pictures.sh $(BUILD)

clean:
	rm -rf $(BUILD)
