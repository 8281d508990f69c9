// For a module that runs only Mote's own shaders, which the tests have put through every check.
// These stand in for src/wgsl/rules.c and hints.c, which advise a shader's author. See mistakes.h.
#include "wgsl/syntax.h"

const bool web_explains_mistakes = false;

void mt_wgsl_check_rules(mt_wgsl *module) {
    (void)module;
}

void mt_wgsl_check_call(mt_wgsl *module, uint32_t call) {
    (void)module;
    (void)call;
}

mote_status mt_wgsl_check_library_calls(const mt_wgsl *module) {
    (void)module;
    return MOTE_OK;
}

void mt_wgsl_explain_syntax_error(const mt_wgsl *module) {
    (void)module;
}

bool mt_wgsl_is_program(const mt_wgsl *module) {
    (void)module;
    return false;
}

void mt_wgsl_use_known_names(char *message) { // NOLINT(readability-non-const-parameter)
    (void)message;
}
