# The CPU's form of the formulas in src/particles/formulas, which the GPU joins as they are.
mote_wgsl_to_c(mote births
    PARTS particles/cpu/births
    SHARED EmitterBirths=mt_births source=uint32_t
    FUNCTIONS random_keyed emitter_point_in_shape emitter_point_in_source emitter_tinted
              emitter_launch)

mote_wgsl_to_c(mote motion
    PARTS particles/cpu/motion
    SHARED EmitterForce=mt_force EmitterFieldRadial=mt_field_radial EmitterSolid=mt_solid
           index=uint32_t number=uint32_t dt=float roll_speed=float
    FUNCTIONS emitter_shift_in emitter_velocity_after
              emitter_past_volume emitter_past_on_leg emitter_volume_weight emitter_volume_room
              emitter_nearer_edge emitter_part_of_time emitter_orbit_with emitter_missed_work
              emitter_speed_of emitter_time_to_plane emitter_has_edges emitter_is_finite_solid
              emitter_is_sunk emitter_is_off_edge emitter_may_bar emitter_way_out emitter_bars
              emitter_on_nothing emitter_touch_if emitter_plan emitter_fly_if
              emitter_reseat_if
    BULKY emitter_flight emitter_face emitter_time_to_face)

mote_wgsl_to_c(mote crowds
    PARTS particles/crowd/cpu
    SHARED EmitterCrowd=mt_crowd EmitterForce=mt_force EmitterSolid=mt_solid index=uint32_t
           EmitterFieldFlock=mt_field_flock EmitterFieldLiquid=mt_field_liquid
           EmitterFieldFoam=mt_field_foam EmitterFieldCollide=mt_field_collide
    FUNCTIONS emitter_no_walls emitter_walls_with emitter_nudged
              emitter_flock_enter emitter_flock_meet emitter_flock_answer emitter_flock_finish
              emitter_liquid_enter emitter_liquid_weigh emitter_liquid_press
              emitter_liquid_meet emitter_liquid_answer emitter_liquid_finish emitter_foam_finish
              emitter_collide_enter emitter_collide_meet emitter_collide_answer
              emitter_collide_finish)
