/*
 * Random numbers for modload -R, by the method called xoshiro128**. It needs
 * only 32-bit arithmetic. It is not cryptographic, as a real kernel's would be.
 */
#include "kernel.h"

static uint32_t state[SEED_WORDS];

void
random_seed(const uint32_t seed[SEED_WORDS])
{
	memcpy(state, seed, sizeof(state));
}

static uint32_t
rotate_left(uint32_t word, unsigned bits)
{
	return word << bits | word >> (32 - bits);
}

uint32_t
random_word(void *cookie)
{
	const uint32_t a = state[0], b = state[1];
	const uint32_t c = state[2] ^ a, d = state[3] ^ b;

	(void)cookie;
	state[0] = a ^ d;
	state[1] = b ^ c;
	state[2] = c ^ b << 9;
	state[3] = rotate_left(d, 11);
	return rotate_left(b * 5, 7) * 9;
}
