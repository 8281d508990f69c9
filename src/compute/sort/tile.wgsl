// needs: compute/workgroup
// Sorts one tile by a digit of up to 8 bits, in workgroup memory, four bits at a time.

// A thread's share of a tile. With sixteen, a tile would not fit in 16 KiB, nor a thread's tallies
// in four bits each.
struct Dozen {
    a: vec4u,
    b: vec4u,
    c: vec4u,
}

const TILE = THREADS * 12u;

// Every 256th index of a tile, so that neighbouring threads reach neighbouring words.
fn spread(thread: u32) -> Dozen {
    let a = thread + FOUR * THREADS;
    return Dozen(a, a + 4u * THREADS, a + 8u * THREADS);
}

// A ticket stands for a pair: its digit, above its index in the tile.
const INDEX_BITS = 12u;
const LAST_DIGIT = 255u;

// By turns it holds tickets, tallies, keys and values.
var<workgroup> board: array<u32, TILE>;

fn read_four(at: vec4u) -> vec4u {
    return vec4u(board[at.x], board[at.y], board[at.z], board[at.w]);
}

fn write_four(at: vec4u, words: vec4u) {
    board[at.x] = words.x;
    board[at.y] = words.y;
    board[at.z] = words.z;
    board[at.w] = words.w;
}

fn read_board(at: Dozen) -> Dozen {
    return Dozen(read_four(at.a), read_four(at.b), read_four(at.c));
}

// Waits for all to finish with the board, and then for all to fill it.
fn fill_board(at: Dozen, words: Dozen) {
    workgroupBarrier();
    write_four(at.a, words.a);
    write_four(at.b, words.b);
    write_four(at.c, words.c);
    workgroupBarrier();
}

fn bits_of(words: Dozen, shift: u32, bits: u32) -> Dozen {
    let by = vec4u(shift);
    let mask = vec4u((1u << bits) - 1u);
    return Dozen((words.a >> by) & mask, (words.b >> by) & mask, (words.c >> by) & mask);
}

// Counts a nibble in a thread's sixteen tallies, and gives how many of it came before.
fn rank(seen: ptr<function, vec2u>, nibble: u32) -> u32 {
    let at = (nibble & 7u) * 4u;
    let before = *seen;
    *seen += select(vec2u(1u << at, 0u), vec2u(0u, 1u << at), nibble >= 8u);
    return (select(before.x, before.y, nibble >= 8u) >> at) & 15u;
}

fn rank_four(seen: ptr<function, vec2u>, nibbles: vec4u) -> vec4u {
    return vec4u(rank(seen, nibbles.x), rank(seen, nibbles.y), rank(seen, nibbles.z), rank(seen, nibbles.w));
}

// On the board, tallies are 8 rows with a word for each thread. The low half of a word is for the
// nibble `row`, and the high half for `row + 8`. A spare word after each 32 spreads the banks.
fn tallies_at(thread: u32, row: vec4u) -> vec4u {
    return row * (THREADS + THREADS / 32u) + (thread + thread / 32u);
}

fn write_tallies(thread: u32, row: vec4u, seen: vec2u) {
    let low = (vec4u(seen.x) >> (row * 4u)) & vec4u(15u);
    let high = (vec4u(seen.y) >> (row * 4u)) & vec4u(15u);
    write_four(tallies_at(thread, row), low | (high << vec4u(16u)));
}

// Summed in the order stored, the tallies become the places where each thread's equals start.
fn sum_tallies(thread: u32) {
    let at = thread * 8u + thread / 4u + FOUR;
    let low = read_four(at);
    let high = read_four(at + 4u);
    let sums = sum_threads(thread, sum_of(low + high));
    let before = sums.before + (sums.total << 16u);
    write_four(at, before + sums_before(low));
    write_four(at + 4u, before + sum_of(low) + sums_before(high));
}

fn starts_of(thread: u32, nibbles: vec4u) -> vec4u {
    let both = read_four(tallies_at(thread, nibbles & vec4u(7u)));
    return (both >> ((nibbles & vec4u(8u)) * 2u)) & vec4u(0xffffu);
}

// Sorts the board's tickets by the four bits at `shift`, and keeps the order of equals.
fn sort_by_nibble(thread: u32, shift: u32) {
    let at = thread * 12u + FOUR;
    let tickets = read_board(Dozen(at, at + 4u, at + 8u));
    let nibbles = bits_of(tickets, shift, 4u);
    var seen = vec2u();
    let ranks = Dozen(rank_four(&seen, nibbles.a), rank_four(&seen, nibbles.b), rank_four(&seen, nibbles.c));
    workgroupBarrier();
    write_tallies(thread, FOUR, seen);
    write_tallies(thread, FOUR + 4u, seen);
    workgroupBarrier();
    sum_tallies(thread);
    workgroupBarrier();
    let places = Dozen(ranks.a + starts_of(thread, nibbles.a), ranks.b + starts_of(thread, nibbles.b),
                       ranks.c + starts_of(thread, nibbles.c));
    fill_board(places, tickets);
}

// Tickets past the end have the last digit, so they stay there.
fn tickets_for(digits: vec4u, indices: vec4u, size: u32) -> vec4u {
    return (select(vec4u(LAST_DIGIT), digits, indices < vec4u(size)) << vec4u(INDEX_BITS)) | indices;
}

// Sorts the first `size` keys of a tile by those bits, and gives the tickets, which also stay on
// the board. A thread's keys and tickets are those at `spread`.
fn sort_tile(thread: u32, keys: Dozen, size: u32, shift: u32, bits: u32) -> Dozen {
    let at = spread(thread);
    let digits = bits_of(keys, shift, bits);
    fill_board(at, Dozen(tickets_for(digits.a, at.a, size), tickets_for(digits.b, at.b, size),
                         tickets_for(digits.c, at.c, size)));
    for (var bit = 0u; bit < bits; bit += 4u) {
        sort_by_nibble(thread, INDEX_BITS + bit);
    }
    return read_board(at);
}

// Of the three spans after `below`, skips those whose last ticket has a lower digit.
fn skip_spans(digit: u32, below: u32, span: u32) -> u32 {
    let last = below + span * FOUR.yzw - 1u;
    let lower = vec3u(board[last.x], board[last.y], board[last.z]) < vec3u(digit << INDEX_BITS);
    return below + span * sum_of(vec4u(vec3u(lower), 0u));
}

// How many tickets of the sorted board have a lower digit.
fn tickets_below(digit: u32) -> u32 {
    var below = skip_spans(digit, 0u, TILE / 4u);
    below = skip_spans(digit, below, TILE / 16u);
    below = skip_spans(digit, below, TILE / 64u);
    below = skip_spans(digit, below, TILE / 256u);
    below = skip_spans(digit, below, TILE / 1024u);
    return skip_spans(digit, below, 1u);
}

// Swaps each thread's keys or values for those that its tickets stand for.
fn redeem(thread: u32, tickets: Dozen, words: Dozen) -> Dozen {
    fill_board(spread(thread), words);
    return read_board(bits_of(tickets, 0u, INDEX_BITS));
}
