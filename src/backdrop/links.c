// Each particle finds how far it reaches, and then links to those that reach it too. A search
// widens only until it has enough neighbours, so the work does not grow with max_distance.
#include "backdrop/links.h"

#include "backdrop/snapshot.h"

#include <math.h>
#include <string.h>

typedef struct search {
    uint32_t most_neighbours;
    float nearest[MOTE_BACKDROP_MAX_NEIGHBOURS + 1]; // squared distances, in order
    mote_backdrop_link *links;                       // the next to write; NULL while measuring
} search;

static uint32_t cell_at(float place, uint32_t cells) {
    return place <= 0 ? 0 : place >= (float)cells ? cells - 1 : (uint32_t)place;
}

static uint32_t *start_of(const mt_linker *self, const mote_backdrop_particle *particle) {
    return self->starts + (size_t)cell_at(particle->y * self->scale.y, self->rows) * self->columns +
           cell_at(particle->x * self->scale.x, self->columns);
}

static void sort(const mt_linker *self, const mote_backdrop_particle *particles, uint32_t count) {
    const uint32_t cells = self->columns * self->rows;
    memset(self->starts, 0, (cells + 1) * sizeof *self->starts);
    for (uint32_t i = 0; i < count; i++) {
        ++*start_of(self, &particles[i]);
    }
    for (uint32_t i = 0; i < cells; i++) {
        self->starts[i + 1] += self->starts[i];
    }
    for (uint32_t i = 0; i < count; i++) {
        self->sites[--*start_of(self, &particles[i])] =
            (mt_link_site){particles[i].x, particles[i].y, i, 0};
    }
}

static void meet(search *found, const mt_link_site *own, const mt_link_site *other) {
    const float x = other->x - own->x, y = other->y - own->y, squared = x * x + y * y;
    uint32_t k = found->most_neighbours;
    if (found->links) {
        const float reach = own->reach < other->reach ? own->reach : other->reach;
        if (other->id > own->id && squared < reach) {
            *found->links++ = (mote_backdrop_link){own->id, other->id, sqrtf(reach)};
        }
    } else if (other != own && squared < found->nearest[k]) {
        for (; k > 0 && found->nearest[k - 1] > squared; k--) {
            found->nearest[k] = found->nearest[k - 1];
        }
        found->nearest[k] = squared;
    }
}

static void visit(const mt_linker *self, search *found, const mt_link_site *own, float radius) {
    radius *= 1.0001f; // so that rounding hides no neighbour, which would pass the limit
    const uint32_t left = cell_at((own->x - radius) * self->scale.x, self->columns);
    const uint32_t right = cell_at((own->x + radius) * self->scale.x, self->columns);
    const uint32_t bottom = cell_at((own->y + radius) * self->scale.y, self->rows);
    for (size_t row = cell_at((own->y - radius) * self->scale.y, self->rows); row <= bottom;
         row++) {
        const uint32_t *starts = self->starts + row * self->columns;
        for (uint32_t i = starts[left]; i < starts[right + 1]; i++) {
            meet(found, own, &self->sites[i]);
        }
    }
}

static float find_reach(const mt_linker *self, search *found, const mt_link_site *own, float radius,
                        float max_distance) {
    for (;;) {
        radius = 2 * radius < max_distance ? 2 * radius : max_distance;
        for (uint32_t k = 0; k <= found->most_neighbours; k++) {
            found->nearest[k] = radius * radius;
        }
        visit(self, found, own, radius);
        const float reach = found->nearest[found->most_neighbours];
        if (reach < radius * radius || radius == max_distance) {
            return reach;
        }
    }
}

mote_status mt_link(mt_linker *self, const mote_allocator *allocator, float max_distance,
                    mote_backdrop_snapshot *snapshot) {
    const uint32_t count = mt_with_added(snapshot->count, snapshot->added);
    const uint32_t most = snapshot->count + MOTE_BACKDROP_MAX_ADDED;
    MOTE_TRY(
        mote_reserve(allocator, &self->sites, &self->site_capacity, most, sizeof *self->sites));
    MOTE_TRY(mote_reserve(allocator, &self->starts, &self->start_capacity, most + 1,
                          sizeof *self->starts));
    const float spacing = sqrtf(snapshot->width * snapshot->height / (float)most);
    self->rows = 1 + cell_at(snapshot->height / spacing, most);
    self->columns = most / self->rows;
    self->scale =
        (mote_vec2){(float)self->columns / snapshot->width, (float)self->rows / snapshot->height};
    sort(self, mote_backdrop_snapshot_at(snapshot, snapshot->particles), count);

    search found = {.most_neighbours = mt_most_neighbours(snapshot->count)};
    // Twice this radius holds about twice the neighbours that are wanted.
    const float radius = 0.4f * spacing * sqrtf((float)found.most_neighbours + 1);
    for (mt_link_site *site = self->sites; site < self->sites + count; site++) {
        site->reach = find_reach(self, &found, site, radius, max_distance);
    }
    mote_backdrop_link *links = found.links = (void *)((char *)snapshot + snapshot->links);
    for (const mt_link_site *site = self->sites; site < self->sites + count; site++) {
        visit(self, &found, site, sqrtf(site->reach));
    }
    snapshot->link_count = (uint32_t)(found.links - links);
    snapshot->size += snapshot->link_count * (uint32_t)sizeof *links;
    return MOTE_OK;
}
