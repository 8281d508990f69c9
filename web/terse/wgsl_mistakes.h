// What mistakes.h does for the renderer, for the WGSL parser.
#ifndef WEB_WGSL_MISTAKES_H
#define WEB_WGSL_MISTAKES_H

#define WEB_LAST_MISTAKE MOTE_ERROR_SHADER

#include "mistakes.h"
#include "wgsl/syntax.h"

void web_wgsl_error_briefly(mt_wgsl *module);
__attribute__((weak)) void web_wgsl_error_briefly(mt_wgsl *module) {
    mt_wgsl_error(module, 0, WEB_OWN_MISTAKE);
}

#define mt_wgsl_error(module, ...)                                                                 \
    (web_explains_mistakes ? mt_wgsl_error(module, __VA_ARGS__) : web_wgsl_error_briefly(module))

#define mt_wgsl_past_limit(module, ...)                                                            \
    (web_explains_mistakes ? mt_wgsl_past_limit(module, __VA_ARGS__)                               \
                           : web_wgsl_error_briefly(module))

#endif
