// Package vector is AES (FIPS 197) in 128-bit vector registers, for processors without
// AES instructions: the kernels backend.SSSE3 and backend.NEON. No address and no branch
// depends on the key or the data. Only their lengths may leak.
//
// Eight blocks at a time are bitsliced. Fewer, and those that depend on each other, go one
// by one through byte shuffles, which look nibbles up in registers. gen/aesvector
// describes both.
//
//ct:strict
package vector

const blockSize = 16

// RoundKeys is an expanded key as FIPS 197 lays it out.
type RoundKeys = [15][blockSize]byte
