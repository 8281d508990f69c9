// In this checkout, the looks exist only once the package is built. A project gets their own types.
declare module "mote-scene/looks/*" {
  const look: import("mote-scene").Look;
  export default look;
}
