# The browser's targets. Each installs what it needs, but for Node.js and Chromium.
WEB_BUILD ?= build-web
WEB_DEPS ?= $(CURDIR)/.deps-web
BROWSERS ?= chromium firefox
NPM := npm --prefix web --silent

# Emscripten's own node, python and clang are on the PATH of the wasm build alone.
EMSCRIPTEN := PATH="$(WEB_DEPS)/emscripten/bin:$$PATH" EM_BINARYEN_ROOT="$(WEB_DEPS)/binaryen"

.PHONY: web-deps web-packages bindings wasm web serve test-web lint-web bench-web

install_web_tool = cmp -s web/$(1).txt "$(WEB_DEPS)/$(1)/installed.txt" || \
	scripts/install-deps web/$(1).txt "$(WEB_DEPS)/$(1)"

web-deps:
	@$(call install_web_tool,emscripten)
	@$(call install_web_tool,binaryen)

web-packages:
	@scripts/install-packages web

bindings: web-deps web-packages ## describe the C API in build-web/api.json, and write TypeScript from it
	@WEB_DEPS="$(WEB_DEPS)" WEB_BUILD="$(abspath $(WEB_BUILD))" $(NPM) run bindings

wasm: deps bindings
	@test -f $(WEB_BUILD)/compile_commands.json || \
		$(EMSCRIPTEN) emcmake $(CMAKE) -S . -B $(WEB_BUILD) $(DEPS_FLAGS) $(CMAKE_FLAGS)
	@$(EMSCRIPTEN) $(CMAKE) --build $(WEB_BUILD) --parallel $(JOBS) $(if $(WASM),--target $(WASM))

web: wasm web-packages ## build the npm package in web/dist, and the gallery in build-web/gallery
	@WEB_DEPS="$(WEB_DEPS)" WEB_BUILD="$(abspath $(WEB_BUILD))" $(NPM) run build

serve: web ## serve the gallery on 127.0.0.1
	@WEB_BUILD="$(abspath $(WEB_BUILD))" $(NPM) run serve

# MEANWHILE names another target, which starts as soon as the browsers leave a processor free.
test-web: web configure ## test in headless Chromium and Firefox (ONLY=REGEX, BROWSERS=NAME pick some)
	@$(if $(filter firefox,$(BROWSERS)),$(call install_web_tool,firefox))
	@$(MAKE) --no-print-directory wasm WASM="report label"
	@$(CMAKE) --build $(BUILD) --parallel $(JOBS) --target mote_command web_report
	@export TEST_SHARED="$$(mktemp -d)"; trap 'rm -rf "$$TEST_SHARED"' EXIT; \
		$(MAKE) --no-print-directory -j$(JOBS) $(if $(word 2,$(BROWSERS)),--output-sync) \
		$(BROWSERS:%=test-in-%) $(MEANWHILE)

test-in-%:
	@echo "In $*:"
	@TEST_BROWSER=$* DEPS="$(DEPS)" WEB_DEPS="$(WEB_DEPS)" BUILD="$(abspath $(BUILD))" \
		WEB_BUILD="$(abspath $(WEB_BUILD))" $(if $(filter firefox,$*),xvfb-run -a) $(NPM) test

lint-web: bindings ## check the TypeScript: types, ESLint and Prettier
	@$(NPM) run lint
	@scripts/install-packages bench/peers
	@npm --prefix bench/peers --silent run check

bench-web: web ## time Mote against JavaScript libraries, in Chromium
	@$(MAKE) --no-print-directory wasm WASM=bench
	@scripts/install-packages bench/peers
	@WEB_BUILD="$(abspath $(WEB_BUILD))" $(NPM) run bench
