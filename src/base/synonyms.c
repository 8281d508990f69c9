#include "base/synonyms.h"

#include <stddef.h>
#include <string.h>

// Each line has one of Mote's names, and then the others, with a space after every word.
static const char synonyms[] =
    "life lifetime lifespan ttl age maxage startlifetime \n"
    "rate emission emissionrate emitrate spawnrate birthrate frequency rateovertime \n"
    "capacity count amount max maxparticles maxcount limit \n"
    "count amount number particles quantity \n"
    "bursts emit oneshot \n"
    "prewarm warmup preprocess preroll \n"
    "speed velocity initialvelocity startvelocity startspeed \n"
    "spread angle cone coneangle \n"
    "gravity acceleration accel \n"
    "position pos origin location translation \n"
    "center position pos origin \n"
    "direction dir heading \n"
    "spin angularvelocity angularspeed rotationspeed \n"
    "start delay startdelay starttime \n"
    "duration length stop end \n"
    "sizey height \n"
    "planar flat 2d \n"
    "size width pointsize startsize \n"
    "colors color colour colours tint palette startcolor \n"
    "palette color colors colour colours \n"
    "colorramp gradient alpha opacity fade fadeout endcolor coloroverlife coloroverlifetime \n"
    "sizeramp endsize sizecurve sizeoverlife sizeoverlifetime \n"
    "trailpoints trail trails \n"
    "look material render renderer blend blending blendmode image texture sprite stretch "
    "brightness surface \n"
    "image texture sprite map \n"
    "blend blending \n"
    "add additive lighter \n"
    "alpha normal \n"
    "brightness intensity emissive \n"
    "fields force forces drag damping wind noise turbulence vortex attractor \n"
    "colliders collision collisions bounce floor \n"
    "children subemitters \n"
    "bounce restitution bounciness elasticity \n"
    "strength force amount intensity power magnitude \n"
    "drag damping friction \n"
    "turbulence noise curl \n"
    "radial attractor attract repel point \n"
    "liquid fluid water sph \n"
    "collide grains grain sand granular \n"
    "flock boids swarm \n"
    "disc circle ring \n"
    "box cube rect rectangle \n"
    "fieldofview fov \n"
    "lookat target \n"
    "background bg clearcolor \n"
    "bloom glow \n"
    "post bloom effects \n"
    "emitters particles \n"
    "wgsl shader source program code script \n"
    "source text string word file mesh points \n"
    "curl3 curl curlnoise \n"
    "params uniforms parameters settings \n";

// What follows `word` and a space at the start of `text`; or NULL.
static const char *after_word(const char *text, const char *word) {
    const size_t length = strlen(word);
    return strncmp(text, word, length) == 0 && text[length] == ' ' ? text + length + 1 : NULL;
}

bool mt_is_synonym(const char *given, const char *name) {
    for (const char *line = synonyms; *line; line = strchr(line, '\n') + 1) {
        for (const char *at = after_word(line, name); at && *at != '\n'; at = strchr(at, ' ') + 1) {
            if (after_word(at, given)) {
                return true;
            }
        }
    }
    return false;
}
