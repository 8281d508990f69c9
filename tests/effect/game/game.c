// What a game calls. test_linking.c runs it on a file, and looks at what it has linked.
#include <mote/io.h>

#include <stdio.h>

int main(int count, char **words) {
    const mote_effect effects[] = {
        mote_effect_load(words[count - 1], NULL), mote_effect_ready("smoke"),
        mote_effect_create(MOTE_EFFECT(.emitters = MOTE_EMITTER(.name = "a"), .emitter_count = 1))};
    int failures = 0;
    for (size_t i = 0; i < MOTE_COUNT_OF(effects); i++) {
        if (mote_check(mote_effect_find(effects[i], "background").id) != MOTE_OK) {
            fprintf(stderr, "%s\n", mote_error());
            failures++;
        }
        mote_effect_destroy(effects[i]);
    }
    return failures;
}
