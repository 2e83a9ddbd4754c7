// Package md is the Merkle–Damgård hashes of FIPS 180-4: the compression functions
// of SHA-1 and SHA-2, and the buffering, padding and saved states that they share.
//
// It reaches a compression function by a switch on the [Kind], since a call
// through an interface or a function value would move every buffer to the heap.
// Those functions only add, rotate, shift and combine bits, so only the kind and
// the lengths of a message's pieces affect timing.
//
// Functions clear the message and the digest from their frames: a goroutine dump
// prints stale stack in the place of arguments that came in registers.
//
//ct:strict
package md

// The largest digest and block of any Kind, in bytes.
const (
	MaxSize      = 64
	MaxBlockSize = 128
)

// A Kind is one of the hash functions. Its value is its tag in a saved state.
//
//ct:public
type Kind uint8

// The kinds from SHA384 on have 64-bit words.
const (
	SHA1 Kind = 1 + iota
	SHA224
	SHA256
	SHA384
	SHA512_224
	SHA512_256
	SHA512
)

var names = [...]string{
	SHA1: "SHA-1", SHA224: "SHA-224", SHA256: "SHA-256", SHA384: "SHA-384",
	SHA512_224: "SHA-512/224", SHA512_256: "SHA-512/256", SHA512: "SHA-512",
}

var sizes = [...]uint8{
	SHA1: 20, SHA224: 28, SHA256: 32, SHA384: 48,
	SHA512_224: 28, SHA512_256: 32, SHA512: 64,
}

// The initial hash values, section 5.3.
var initial = [...]State{
	SHA1:   {h32: [8]uint32{0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0}},
	SHA224: {h32: [8]uint32{0xc1059ed8, 0x367cd507, 0x3070dd17, 0xf70e5939, 0xffc00b31, 0x68581511, 0x64f98fa7, 0xbefa4fa4}},
	SHA256: {h32: [8]uint32{0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19}},
	SHA384: {h64: [8]uint64{
		0xcbbb9d5dc1059ed8, 0x629a292a367cd507, 0x9159015a3070dd17, 0x152fecd8f70e5939,
		0x67332667ffc00b31, 0x8eb44a8768581511, 0xdb0c2e0d64f98fa7, 0x47b5481dbefa4fa4,
	}},
	SHA512_224: {h64: [8]uint64{
		0x8c3d37c819544da2, 0x73e1996689dcd4d6, 0x1dfab7ae32ff9c82, 0x679dd514582f9fcf,
		0x0f6d2b697bd44da8, 0x77e36f7304c48942, 0x3f9d85a86a1d36c8, 0x1112e6ad91d692a1,
	}},
	SHA512_256: {h64: [8]uint64{
		0x22312194fc2bf72c, 0x9f555fa3c84c64c2, 0x2393b86b6f53b151, 0x963877195940eabd,
		0x96283ee2a88effe3, 0xbe5e1e2553863992, 0x2b0199fc2c85b8aa, 0x0eb72ddc81c52ca2,
	}},
	SHA512: {h64: [8]uint64{
		0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
		0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179,
	}},
}

// String returns the name that the standard uses.
func (k Kind) String() string { return names[k] }

// Size returns the length of a digest in bytes.
func (k Kind) Size() int { return int(sizes[k]) }

// BlockSize returns the length of a block in bytes, a power of two.
func (k Kind) BlockSize() int {
	if k.wide() {
		return 128
	}
	return 64
}

// wide reports whether words have 64 bits rather than 32.
func (k Kind) wide() bool { return k >= SHA384 }

// partial returns how many of n bytes are left over after the whole blocks.
func (k Kind) partial(n uint64) int { return int(n & uint64(k.BlockSize()-1)) }
