#ifndef BENCH_CASES_H
#define BENCH_CASES_H

#include "bench.h"

bench_run bench_flow_quads, bench_flow_splat, bench_flow_step;
bench_run bench_galaxy, bench_galaxy_raw, bench_draws, bench_draws_named, bench_draws_raw;
bench_run bench_sprites, bench_sprites_single, bench_sprites_raw;
bench_run bench_delaunay, bench_delaunay_grid, bench_delaunay_circle, bench_delaunay_sorted,
    bench_delaunay_lines, bench_contours;
bench_run bench_backdrop, bench_backdrop_cpu, bench_backdrop_gpu;
bench_run bench_instances, bench_instances_merged, bench_instances_moving, bench_instances_cpu;
bench_run bench_vertices, bench_vertices_alpha, bench_vertices_ribbons;
bench_run bench_tiles_cpu, bench_tiles_gpu, bench_tiles_set;
bench_run bench_dots, bench_dots_quads, bench_streaks, bench_streaks_quads, bench_alpha,
    bench_alpha_quads, bench_ribbons, bench_ribbons_quads, bench_puffs, bench_puffs_quads,
    bench_blurred, bench_blurred_quads, bench_smoke, bench_smoke_quads, bench_mixed,
    bench_mixed_quads, bench_pile, bench_pile_quads;
bench_run bench_surface, bench_flock, bench_flock_cpu, bench_liquid, bench_liquid_cpu;
bench_run bench_program_neighbours, bench_program_neighbours_cpu, bench_deposits,
    bench_deposits_cpu;
bench_run bench_sort, bench_scan, bench_neighbours, bench_neighbours_cpu;
bench_run bench_set_slot, bench_set_named, bench_tracks;
bench_run bench_seek, bench_seek_cpu;
bench_run bench_startup, bench_startup_raw;

// The startup cases run `program` again, with an argument that makes it draw one frame and exit.
// For any other command line, this only notes the program's name.
void bench_startup_hook(int argc, char **argv);
bench_run bench_emitter_program_cpu, bench_emitter_program_gpu, bench_program_compile_cpu,
    bench_program_compile_gpu, bench_emitter_cpu, bench_emitter_avx2, bench_emitter_sse2,
    bench_emitter_scalar, bench_emitter_pair, bench_emitter_births, bench_turbulence_cpu,
    bench_emitter_gpu, bench_emitter_gpu_step, bench_colliders_cpu, bench_colliders_gpu,
    bench_attractor_cpu, bench_attractor_gpu;

#endif
