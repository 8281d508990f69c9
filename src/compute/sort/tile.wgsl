// needs: compute/workgroup
// Sorts one tile by a digit of up to 8 bits, in workgroup memory, four bits at a time.

// Pairs to a thread. It is odd, which spreads threads over the memory banks, and under 16, so that
// a thread's tallies take four bits each. A larger tile would not fit in 16 KiB.
const EACH = 13u;
const TILE = THREADS * EACH;

// A ticket stands for a pair: its digit, above its index in the tile.
const INDEX_BITS = 12u;
const INDEX_MASK = (1u << INDEX_BITS) - 1u;
const LAST_DIGIT = 255u;

// By turns it holds tickets, tallies, keys and values.
var<workgroup> board: array<u32, TILE>;
var<private> tickets: array<u32, EACH>;

// The tallies are 8 rows with a word for each thread. The low half of a word is for the nibble
// `row`, and the high half for `row + 8`. Spare words keep threads in different banks.
fn tally_at(index: u32) -> u32 {
    return index + index / 32u;
}

// Sorts the board's tickets by the four bits at `shift`, and keeps the order of equals.
fn sort_by_nibble(thread: u32, shift: u32) {
    var seen = vec2u(); // sixteen tallies of four bits
    var ranks: array<u32, EACH>; // among this thread's equals
    for (var i = 0u; i < EACH; i++) {
        tickets[i] = board[thread * EACH + i];
        let nibble = (tickets[i] >> shift) & 15u;
        let at = (nibble & 7u) * 4u;
        ranks[i] = (select(seen.x, seen.y, nibble >= 8u) >> at) & 15u;
        seen += select(vec2u(1u << at, 0u), vec2u(0u, 1u << at), nibble >= 8u);
    }
    workgroupBarrier();
    for (var row = 0u; row < 8u; row++) {
        let pair = (seen >> vec2u(row * 4u)) & vec2u(15u);
        board[tally_at(row * THREADS + thread)] = pair.x | (pair.y << 16u);
    }
    workgroupBarrier();

    // Summed in the order stored, the tallies become the places where each thread's equals start.
    let own = tally_at(thread * 8u);
    var before: array<u32, 8>;
    var sum = 0u;
    for (var i = 0u; i < 8u; i++) {
        before[i] = sum;
        sum += board[own + i];
    }
    let sums = sum_threads(thread, sum);
    for (var i = 0u; i < 8u; i++) {
        board[own + i] = before[i] + sums.before + (sums.total << 16u);
    }
    workgroupBarrier();

    for (var i = 0u; i < EACH; i++) {
        let nibble = (tickets[i] >> shift) & 15u;
        let starts = board[tally_at((nibble & 7u) * THREADS + thread)];
        ranks[i] += (starts >> ((nibble & 8u) * 2u)) & 0xffffu;
    }
    workgroupBarrier();
    for (var i = 0u; i < EACH; i++) {
        board[ranks[i]] = tickets[i];
    }
    workgroupBarrier();
}

// Sorts the tickets that were put on the board. Each thread then holds every 256th of them.
fn sort_board(thread: u32, digit_bits: u32) {
    workgroupBarrier();
    for (var bit = 0u; bit < digit_bits; bit += 4u) {
        sort_by_nibble(thread, INDEX_BITS + bit);
    }
    for (var i = 0u; i < EACH; i++) {
        tickets[i] = board[i * THREADS + thread];
    }
}

// How many tickets of the sorted board have a lower digit.
fn tickets_below(digit: u32) -> u32 {
    var below = 0u;
    for (var bit = 1u; bit <= INDEX_BITS; bit++) {
        let further = min(below + (1u << (INDEX_BITS - bit)), TILE);
        below = select(below, further, (board[further - 1u] >> INDEX_BITS) < digit);
    }
    return below;
}
