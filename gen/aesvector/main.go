// Command aesvector generates AES for processors that have 128-bit vectors with a
// byte shuffle, but no AES instructions.
//
// There are two ciphers. sliced.go takes eight blocks at once, and permute.go one.
// Each is written once, as operations on values (program.go). registers.go gives
// the values registers, and a target spells the instructions. Jumps and addresses
// depend only on lengths and on the number of rounds. The kernels' contracts are on
// their Go declarations.
package main

//go:generate go run -tags purego .

const (
	blockSize = 16

	// A round key is a block for the permutes, and then the eight planes of the slices.
	keySize = 9 * blockSize

	blocksSignature = "func(key *byte, rounds int, dst, src []byte)"
)

var kernels = []struct {
	name, signature string
	body            func(*program)
}{
	{"subBytes", "func(block *byte)", subBytes},
	{"encryptionKey", "func(key, w *byte, rounds int)", forward.convertKey},
	{"decryptionKey", "func(key, w *byte, rounds int)", inverse.convertKey},
	{"encryptEach", blocksSignature, forward.eachBlock},
	{"decryptEach", blocksSignature, inverse.eachBlock},
	{"encryptChain", "func(key *byte, rounds int, iv *byte, dst, src []byte)", encryptChain},
	{"encryptSliced", blocksSignature, forward.slicedBlocks},
	{"decryptSliced", blocksSignature, inverse.slicedBlocks},
}

func main() {
	for arch, newTarget := range map[string]func() target{"386": new386, "amd64": newAMD64, "arm": newARM, "arm64": newARM64} {
		// A first run finds the constants, and how many slots each frame needs.
		var table constants
		slots := make([]int, len(kernels))
		var t target
		for range 2 {
			t = newTarget()
			known := table.bytes()
			for i, k := range kernels {
				t.begin(k.name, k.signature, known, slots[i])
				p := newProgram(t, &table)
				k.body(p)
				slots[i] = p.finish()
			}
		}
		t.Write("aesct/internal/vector/kernels_" + arch + ".s")
	}
}
