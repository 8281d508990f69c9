// needs: particles/fields/flock particles/fields/liquid particles/fields/foam particles/fields/collide
// What the CPU's form of those needs besides.

const EMITTER_TURNS = true;
const EMITTER_STIFF = 0.8;
