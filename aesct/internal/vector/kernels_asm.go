//go:build (386 || amd64 || arm || arm64) && !purego

package vector

// sliceSize is the number of bytes that are bitsliced together.
const sliceSize = 8 * blockSize

// A layout has the round keys of one direction, in the order of their use. Each is a block
// for the shuffles, and then the eight planes of the slices.
//
//ct:secret
type layout [15][9][blockSize]byte

// The kernels check nothing. No input to package aesct can make these guards panic. They
// let gen/prove see that each call keeps its kernel's contract.

const errContract = "aesct: internal error: a call breaks a kernel's contract"

func checked(rounds int) int {
	if rounds != 10 && rounds != 14 && rounds != 12 {
		panic(errContract)
	}
	return rounds
}

// some reports whether src has any pieces of that size.
func some(dst, src []byte, size int) bool {
	if len(src)%size != 0 || len(dst) < len(src) {
		panic(errContract)
	}
	return len(src) > 0
}

// subBytes applies the S-box to each byte.
//
//go:noescape
func subBytes(block *[blockSize]byte)

//go:noescape
func encryptionKey(key *layout, w *RoundKeys, rounds int)

// decryptionKey derives the keys of the Equivalent Inverse Cipher (section 5.3.5).
//
//go:noescape
func decryptionKey(key *layout, w *RoundKeys, rounds int)

// These take one block or more. dst is as long as src, and may be src.

//go:noescape
func encryptEach(key *layout, rounds int, dst, src []byte)

//go:noescape
func decryptEach(key *layout, rounds int, dst, src []byte)

//go:noescape
func encryptChain(key *layout, rounds int, iv *[blockSize]byte, dst, src []byte)

// These take a positive multiple of sliceSize bytes.

//go:noescape
func encryptSliced(key *layout, rounds int, dst, src []byte)

//go:noescape
func decryptSliced(key *layout, rounds int, dst, src []byte)
