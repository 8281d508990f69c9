// The headers' inline functions, as symbols that a program in another language can call.
#define MOTE_INLINE MOTE_API

#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wmissing-prototypes"
#endif

#include <mote/mote.h>
