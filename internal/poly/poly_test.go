package poly

import (
	"bytes"
	"encoding/binary"
	"math/big"
	"math/bits"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

var prime = new(big.Int).Sub(power(130), big.NewInt(5))

func power(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

func fromWords(words ...uint64) *big.Int {
	x := new(big.Int)
	for _, w := range slices.Backward(words) {
		x.Lsh(x, 64).Or(x, new(big.Int).SetUint64(w))
	}
	return x
}

func toWords(x *big.Int) (words [3]uint64) {
	for i := range words {
		w := new(big.Int).Rsh(x, uint(64*i))
		words[i] = w.Mod(w, power(64)).Uint64()
	}
	return words
}

func fromBytes(b []byte) *big.Int {
	b = bytes.Clone(b)
	slices.Reverse(b)
	return new(big.Int).SetBytes(b)
}

// model returns the accumulator, fully reduced, after the message m of RFC
// 8439, section 2.5.1.
func model(s State, m []byte) *big.Int {
	h, r := fromWords(s.H[:]...), fromWords(s.R[:]...)
	for block := range slices.Chunk(m, BlockSize) {
		h.Add(h, fromBytes(block)).Add(h, power(8*len(block)))
		h.Mul(h, r).Mod(h, prime)
	}
	return h.Mod(h, prime)
}

// check fails unless absorb takes s to the accumulator want, within its bound,
// and Finish then gives that accumulator's tag.
func check(t *testing.T, s State, m []byte, absorb func(*State, []byte), want *big.Int) {
	t.Helper()
	after := s
	after.Kernel = backend.Poly1305.Select()
	absorb(&after, m)
	if model(after, nil).Cmp(want) != 0 || len(m) > 0 && after.H[2] > 4 || after.R != s.R || after.S != s.S {
		t.Fatalf("%d bytes from %x: got %x, want H ≡ %x", len(m), s, after, toWords(want))
	}
	var tag [BlockSize]byte
	after.Finish(&tag)
	sum := new(big.Int).Add(want, fromWords(s.S[:]...))
	if fromBytes(tag[:]).Cmp(sum.Mod(sum, power(128))) != 0 {
		t.Fatalf("tag of %x: got %x, want the number %x", after, tag, sum)
	}
}

// edgeAccumulators returns the values around each limb boundary of each radix
// and around each multiple of 2^128, which include p, 2p and the largest H.
func edgeAccumulators() (edges [][3]uint64) {
	centers := []*big.Int{new(big.Int)}
	for _, bit := range []int{26, 32, 44, 52, 64, 78, 88, 96, 104} {
		centers = append(centers, power(bit))
	}
	for top := range uint64(8) {
		centers = append(centers, fromWords(0, 0, top+1))
	}
	for _, center := range centers {
		for _, delta := range []int64{-11, -10, -9, -6, -5, -4, -1, 0, 4, 5} {
			if h := new(big.Int).Add(center, big.NewInt(delta)); h.Sign() >= 0 && h.BitLen() <= 131 {
				edges = append(edges, toWords(h))
			}
		}
	}
	return edges
}

var edgeKeys = [][2]uint64{{0, 0}, {1, 0}, {2, 0}, {0, 4}, {Clamp0, 0}, {0, Clamp1}, {Clamp0, Clamp1}}

// edgeWord returns a random word, often all zeros, all ones or a run of each.
func edgeWord(rng *testutil.Rand) uint64 {
	ones := ^uint64(0)
	return [...]uint64{0, ones, ones, ones << rng.IntN(64), ones >> rng.IntN(64), rng.Uint64(), rng.Uint64()}[rng.IntN(7)]
}

func edgeState(rng *testutil.Rand) State {
	return State{
		H: [3]uint64{edgeWord(rng), edgeWord(rng), edgeWord(rng) % 8},
		R: [2]uint64{edgeWord(rng) & Clamp0, edgeWord(rng) & Clamp1},
		S: [2]uint64{edgeWord(rng), edgeWord(rng)},
	}
}

func edgeMessage(rng *testutil.Rand, n int) (m []byte) {
	for len(m) < n {
		for w, i := edgeWord(rng), 0; i < 8; i++ {
			m = append(m, byte(w>>(8*i)))
		}
	}
	return m[:n]
}

// eachBlocks runs test on every kernel, and on both of the reference's radixes.
func eachBlocks(t *testing.T, test func(t *testing.T, blocks func(*State, []byte))) {
	testutil.EachKernel(t, func(t *testing.T) { test(t, (*State).Blocks) }, backend.Poly1305)
	t.Run("radix 2^32", func(t *testing.T) { test(t, func(s *State, m []byte) { blocks32(s, m, 1) }) })
	t.Run("radix 2^64", func(t *testing.T) { test(t, func(s *State, m []byte) { blocks64(s, m, 1) }) })
}

// blockCounts reach every stride of every kernel, with and without leftovers.
var blockCounts = []int{1, 2, 16, 27, 40, 63, 128, 319}

func TestEveryLength(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		rng := testutil.NewRand(t)
		for _, n := range testutil.Lengths(2100) {
			s, m := edgeState(rng), edgeMessage(rng, n)
			whole, rest := m[:n-n%BlockSize], m[n-n%BlockSize:]
			before := s
			before.H = toWords(model(s, whole))
			check(t, s, m, (*State).Last, model(before, rest))
			if len(rest) > 0 {
				rest = append(bytes.Clone(rest), make([]byte, BlockSize-len(rest))...)
			}
			check(t, s, m, (*State).Padded, model(before, rest))
			if len(whole) > 0 {
				check(t, s, m, (*State).Blocks, model(before, nil))
			}
		}
	}, backend.Poly1305)
}

func TestFinish(t *testing.T) {
	for _, h := range edgeAccumulators() {
		for _, mask := range [][2]uint64{{}, {^uint64(0), 0}, {^uint64(0), ^uint64(0)}} {
			s := State{H: h, S: mask}
			check(t, s, nil, (*State).Blocks, model(s, nil))
		}
	}
}

func TestInit(t *testing.T) {
	s := State{H: [3]uint64{1, 2, 3}}
	s.Init((*[32]byte)(bytes.Repeat([]byte{0xff}, 32)))
	want := State{R: [2]uint64{Clamp0, Clamp1}, S: [2]uint64{^uint64(0), ^uint64(0)}, Kernel: backend.Poly1305.Select()}
	if s != want {
		t.Errorf("got %x, want %x", s, want)
	}
}

// The 32-bit kernels keep r, r^2 and r^4 in their frames, in radix 2^26.
func TestNoPowerOfROnStack(t *testing.T) {
	if bits.UintSize > 32 {
		t.Skip("for 32-bit ports")
	}
	testutil.EachKernel(t, func(t *testing.T) {
		rng := testutil.NewRand(t)
		s := &offStack
		s.Init((*[32]byte)(rng.Bytes(32)))
		var limbs [][]byte
		for _, n := range []int64{1, 2, 4} {
			x := new(big.Int).Exp(fromWords(s.R[:]...), big.NewInt(n), prime)
			for range 5 {
				limbs = append(limbs, binary.LittleEndian.AppendUint32(nil, uint32(toWords(x)[0])%(1<<26)))
				x.Rsh(x, 26)
			}
		}
		for _, blocks := range []int{1, 4, 40} {
			m := rng.Bytes(blocks * BlockSize)
			testutil.ClearsItsStack(t, func() { s.Blocks(m) }, limbs...)
		}
	}, backend.Poly1305)
}

var offStack State

// TestEdges starts from each edge accumulator, and also solves for the start
// from which the message ends on it. Messages of all ones make the largest
// column sums.
func TestEdges(t *testing.T) {
	eachBlocks(t, func(t *testing.T, blocks func(*State, []byte)) {
		rng := testutil.NewRand(t)
		keys := append(slices.Clone(edgeKeys), [2]uint64{rng.Uint64() & Clamp0, rng.Uint64() & Clamp1})
		edges := edgeAccumulators()
		for _, count := range blockCounts {
			n := count * BlockSize
			for _, m := range [][]byte{make([]byte, n), bytes.Repeat([]byte{0xff}, n), edgeMessage(rng, n)} {
				for _, r := range keys {
					// The result is H·slope + offset.
					s := State{R: r}
					offset := model(s, m)
					slope := new(big.Int).Exp(fromWords(r[:]...), big.NewInt(int64(count)), prime)
					inverse := new(big.Int).ModInverse(slope, prime)
					for i, edge := range edges {
						if testing.Short() && i < len(edges)-1 && rng.IntN(32) > 0 {
							continue
						}
						h := fromWords(edge[:]...)
						s.H = edge
						end := new(big.Int).Mul(h, slope)
						check(t, s, m, blocks, end.Add(end, offset).Mod(end, prime))
						if inverse != nil {
							start := new(big.Int).Sub(h, offset)
							s.H = toWords(start.Mul(start, inverse).Mod(start, prime))
							check(t, s, m, blocks, h.Mod(h, prime))
						}
					}
				}
			}
		}
	})
}
