package spec

import (
	"math/big"
	"slices"
	"sync"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// SHA256 returns the hash value after a block of 16 words (FIPS 180-4, sections 4.1.2 and 6.2.2).
func SHA256(b *term.Builder, hash, block []*term.Term) []*term.Term {
	return sha2{shaWords{b}, 64, [3]int{2, 13, 22}, [3]int{6, 11, 25}, [3]int{7, 18, 3}, [3]int{17, 19, 10}}.compress(hash, block)
}

// SHA512 does the same with words of 64 bits (sections 4.1.3 and 6.4.2).
func SHA512(b *term.Builder, hash, block []*term.Term) []*term.Term {
	return sha2{shaWords{b}, 80, [3]int{28, 34, 39}, [3]int{14, 18, 41}, [3]int{1, 8, 7}, [3]int{19, 61, 6}}.compress(hash, block)
}

type sha2 struct {
	shaWords
	rounds                     int
	big0, big1, small0, small1 [3]int // the counts in Σ and σ
}

func (s sha2) compress(hash, block []*term.Term) []*term.Term {
	w, width := slices.Clone(block), hash[0].Width
	for t := 16; t < s.rounds; t++ {
		w = append(w, s.sum(s.smallSigma(w[t-2], s.small1), w[t-7], s.smallSigma(w[t-15], s.small0), w[t-16]))
	}
	a, b, c, d, e, f, g, h := hash[0], hash[1], hash[2], hash[3], hash[4], hash[5], hash[6], hash[7]
	for t := range s.rounds {
		t1 := s.sum(h, s.bigSigma(e, s.big1), s.ch(e, f, g), s.Const(width, cubeRoots()[t]>>(64-width)), w[t])
		t2 := s.sum(s.bigSigma(a, s.big0), s.maj(a, b, c))
		a, b, c, d, e, f, g, h = s.sum(t1, t2), a, b, c, s.sum(d, t1), e, f, g
	}
	return s.addTo(hash, a, b, c, d, e, f, g, h)
}

func (s sha2) bigSigma(x *term.Term, n [3]int) *term.Term {
	return s.xor(s.RotateRight(x, n[0]), s.RotateRight(x, n[1]), s.RotateRight(x, n[2]))
}

func (s sha2) smallSigma(x *term.Term, n [3]int) *term.Term {
	return s.xor(s.RotateRight(x, n[0]), s.RotateRight(x, n[1]), s.Right(x, uint64(n[2])))
}

// cubeRoots has the first 64 bits of the fractions of those of the first 80 primes (section 4.2.3).
var cubeRoots = sync.OnceValue(func() (k []uint64) {
	for p := int64(2); len(k) < 80; p++ {
		if !big.NewInt(p).ProbablyPrime(0) { // which is exact for these
			continue
		}
		root, scaled := new(big.Int), new(big.Int).Lsh(big.NewInt(p), 3*64)
		for bit := 66; bit >= 0; bit-- {
			if new(big.Int).Exp(root.SetBit(root, bit, 1), big.NewInt(3), nil).Cmp(scaled) > 0 {
				root.SetBit(root, bit, 0)
			}
		}
		k = append(k, root.And(root, new(big.Int).SetUint64(1<<64-1)).Uint64())
	}
	return k
})

// shaWords has the operations that SHA-1 and SHA-2 share.
type shaWords struct{ *term.Builder }

func (s shaWords) fold(op term.Op, words []*term.Term) *term.Term {
	t := words[0]
	for _, x := range words[1:] {
		t = s.Apply(op, t, x)
	}
	return t
}

func (s shaWords) sum(words ...*term.Term) *term.Term { return s.fold(term.Add, words) }
func (s shaWords) xor(words ...*term.Term) *term.Term { return s.fold(term.Xor, words) }
func (s shaWords) and(words ...*term.Term) *term.Term { return s.fold(term.And, words) }

func (s shaWords) ch(x, y, z *term.Term) *term.Term { return s.xor(s.and(x, y), s.and(s.Not(x), z)) }

func (s shaWords) maj(x, y, z *term.Term) *term.Term {
	return s.xor(s.and(x, y), s.and(x, z), s.and(y, z))
}

func (s shaWords) addTo(hash []*term.Term, variables ...*term.Term) []*term.Term {
	for i, h := range hash {
		variables[i] = s.sum(variables[i], h)
	}
	return variables
}
