package dsa

import (
	"bytes"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/lattice/dsaring"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

var sets = []*Parameters{MLDSA44, MLDSA65, MLDSA87}

func eachSet(t *testing.T, test func(*testing.T, *Parameters)) {
	testutil.EachKernel(t, func(t *testing.T) {
		for _, p := range sets {
			t.Run(p.name, func(t *testing.T) { test(t, p) })
		}
	}, backend.MLDSA)
}

func TestDerivedParameters(t *testing.T) {
	for _, p := range sets {
		if p.sBits != bits.Len(uint(2*p.eta)) || p.w1Bits != bits.Len32(p.rounding.Steps()-1) {
			t.Errorf("%v has a wrong width", p)
		}
		if maxAttempts < 821 || maxAttempts*p.l > 1<<16 {
			t.Errorf("%v: %d attempts are too few, or repeat a mask", p, maxAttempts)
		}
	}
}

// peerVerify is another implementation's verdict, where Go has one.
var peerVerify func(p *Parameters, public, message, sig []byte) bool

// A crafted signature is under a key whose t₁ is zero. Then w′ is Az, whatever the
// challenge, so only their own checks can refuse its z and its hints.
type crafted struct {
	z     uint32       // the last coefficient of z; the others are zero
	hints [maxK][]byte // places
	alter func(y []byte)
}

func (c crafted) verify(t *testing.T, p *Parameters) error {
	r, public := dsaring.Select(), make([]byte, p.PublicKeySize())
	pub, _ := ParsePublicKey(p, public)
	var (
		mu          [MuSize]byte
		z           poly
		zHat        [1]ntt
		w1Encoded   []byte
		y, counts   []byte
		sig         = make([]byte, p.challengeSize())
		steps, half = p.rounding.Steps(), p.gamma2()
	)
	for i := range p.l {
		if i == p.l-1 {
			z[dsaring.N-1] = c.z
		}
		sig = append(sig, make([]byte, p.zSize())...)
		r.BitPack(sig[len(sig)-p.zSize():], &z, p.gamma1())
	}
	r.NTT(&zHat[0], &z)
	for i, row := range pub.rows[:p.k] {
		var product ntt
		var w poly
		r.Dot(&product, row[p.l-1:p.l], zHat[:])
		r.InverseNTT(&w, &product)
		for j, x := range w {
			// A hint moves the high bits to the nearer neighbour, and down from the middle.
			switch high := (x + half - 1) / (2 * half); {
			case !slices.Contains(c.hints[i], byte(j)):
				w[j] = high % steps
			case x > high*2*half:
				w[j] = (high + 1) % steps
			default:
				w[j] = (high + steps - 1) % steps
			}
		}
		packed := make([]byte, p.w1Size())
		r.SimpleBitPack(packed, &w)
		w1Encoded, y = append(w1Encoded, packed...), append(y, c.hints[i]...)
		counts = append(counts, byte(len(y)))
	}
	y = slices.Concat(y, make([]byte, p.omega-len(y)), counts)
	if c.alter != nil {
		c.alter(y)
	}
	pub.Mu(&mu, "", nil)
	hash(sig[:p.challengeSize()], mu[:], w1Encoded, nil)
	sig = append(sig, y...)
	err := pub.Verify(&mu, sig)
	if peerVerify != nil && peerVerify(p, public, nil, sig) != (err == nil) {
		t.Errorf("Go disagrees with the verdict %v", err)
	}
	return err
}

func TestCraftedSignatures(t *testing.T) {
	eachSet(t, func(t *testing.T, p *Parameters) {
		bound, last := p.gamma1()-p.beta(), p.omega+p.k-1
		var full, spread [maxK][]byte
		for j := range p.omega {
			full[p.k-1] = append(full[p.k-1], byte(j))
			spread[j%p.k] = append(spread[j%p.k], byte(3*j))
		}
		two := [maxK][]byte{{5, 9}}
		for name, c := range map[string]struct {
			crafted
			want error
		}{
			"no hints":                  {crafted{z: 1}, nil},
			"hints on low bits of 0":    {crafted{hints: [maxK][]byte{{0, 255}, {0}}}, nil},
			"ω hints in one":            {crafted{z: 1, hints: full}, nil},
			"ω hints in all":            {crafted{z: 77, hints: spread}, nil},
			"z just below the bound":    {crafted{z: bound - 1}, nil},
			"-z just below the bound":   {crafted{z: dsaring.Q - bound + 1}, nil},
			"z at the bound":            {crafted{z: bound}, errNorm},
			"-z at the bound":           {crafted{z: dsaring.Q - bound}, errNorm},
			"z = γ₁":                    {crafted{z: p.gamma1()}, errNorm},
			"an index twice":            {crafted{hints: [maxK][]byte{{5, 5}}}, errHintOrder},
			"a late index twice":        {crafted{hints: [maxK][]byte{{1}, {2, 5, 5}}}, errHintOrder},
			"indices that fall":         {crafted{hints: [maxK][]byte{{9, 5}}}, errHintOrder},
			"a count that falls":        {crafted{hints: two, alter: func(y []byte) { y[last] = 1 }}, errHintCountFalls},
			"a count of ω + 1":          {crafted{hints: full, alter: func(y []byte) { y[last]++ }}, errHintCountHigh},
			"a count of 255":            {crafted{alter: func(y []byte) { y[p.omega] = 255 }}, errHintCountHigh},
			"the first unused byte set": {crafted{hints: two, alter: func(y []byte) { y[2] = 10 }}, errHintPadding},
			"the last unused byte set":  {crafted{alter: func(y []byte) { y[p.omega-1] = 1 }}, errHintPadding},
			"a hint moved":              {crafted{hints: two, alter: func(y []byte) { y[1]++ }}, errInvalid},
		} {
			if err := c.verify(t, p); err != c.want {
				t.Errorf("%s: got %v, want %v", name, err, c.want)
			}
		}
	})
}

// With y and w zero, each product with c is all that its check sees. One of the key's
// polynomials is set to v/c, which no honest key is.
func TestEachCheckRejectsAtEquality(t *testing.T) {
	eachSet(t, func(t *testing.T, p *Parameters) {
		r, challenge := dsaring.Select(), make([]byte, p.challengeSize())
		pub, _ := ParsePublicKey(p, make([]byte, p.PublicKeySize()))
		var c poly
		var inverse ntt
		sampleInBall(&c, challenge, p.tau, 1)
		r.NTT(&inverse, &c)
		for i, x := range inverse {
			power := uint64(1)
			for bit := 22; bit >= 0; bit-- {
				if power = power * power % dsaring.Q; (dsaring.Q-2)>>bit&1 == 1 {
					power = power * uint64(x) % dsaring.Q
				}
			}
			inverse[i] = uint32(power)
		}
		priv := new(PrivateKey)
		for name, check := range map[string]struct {
			vector []ntt
			bound  uint32
		}{
			"z":   {priv.s1[:p.l], p.gamma1() - p.beta()},
			"r0":  {priv.s2[:p.k], p.gamma2() - p.beta()},
			"ct0": {priv.t0[:p.k], p.gamma2()},
		} {
			for i := range check.vector {
				for v, want := range map[uint32]bool{check.bound - 1: true, check.bound: false, dsaring.Q - check.bound + 1: true, dsaring.Q - check.bound: false} {
					var vHat [1]ntt
					r.NTT(&vHat[0], &poly{200: v})
					r.Dot(&check.vector[i], vHat[:], []ntt{inverse})
					var a Attempt
					if a.Init(priv, pub); a.Respond(challenge) != want {
						t.Errorf("%s[%d] with a coefficient of %d: want %v", name, i, v, want)
					}
				}
				check.vector[i] = ntt{}
			}
		}
	})
}

func TestSigningGivesUp(t *testing.T) {
	rand, priv := testutil.NewRand(t), new(PrivateKey)
	pub := priv.Generate(MLDSA44, new([SeedSize]byte))
	for i := range priv.s1[0] {
		priv.s1[0][i] = rand.Uint32N(dsaring.Q) // so that z is never small
	}
	sig := make([]byte, MLDSA44.SignatureSize())
	if err := priv.Sign(sig, pub, new([MuSize]byte), new([RandomSize]byte)); !errors.Is(err, errAttempts) || slices.Max(sig) != 0 {
		t.Errorf("got error %v, or part of a signature", err)
	}
}

func TestLongKey(t *testing.T) {
	eachSet(t, func(t *testing.T, p *Parameters) {
		seed, want := (*[SeedSize]byte)(testutil.NewRand(t).Bytes(SeedSize)), new(PrivateKey)
		long, public := LongKey(p, seed), want.Generate(p, seed).Encoding()
		if priv, pub, err := ParseLongKey(p, long); err != nil || *priv != *want || !bytes.Equal(pub.Encoding(), public) {
			t.Fatalf("the long form gives another key, or error %v", err)
		}
		with := func(at int, b byte) []byte { return slices.Concat(long[:at], []byte{b}, long[at+1:]) }
		for _, c := range []struct {
			long  []byte
			cause string
		}{
			{nil, "length"}, {long[1:], "length"}, {append(long, 0), "length"},
			{with(128, byte(2*p.eta+1)), "out of range"}, {with(127+(p.l+p.k)*p.sSize(), 0xff), "out of range"},
			{with(0, ^long[0]), "does not match"}, {with(64, ^long[64]), "does not match"}, {with(len(long)-1, ^long[len(long)-1]), "does not match"},
		} {
			if _, _, err := ParseLongKey(p, c.long); !strings.Contains(fmt.Sprint(err), c.cause) {
				t.Errorf("got error %v, want one about %q", err, c.cause)
			}
		}
	})
}

// A hint has one encoding.
func FuzzHints(f *testing.F) {
	f.Add(uint8(0), []byte{}, []byte{})
	f.Add(uint8(1), []byte{1, 2, 0, 255}, []byte{2, 2, 3, 4, 4, 4})
	f.Fuzz(func(t *testing.T, set uint8, indices, counts []byte) {
		p := sets[set%3]
		y := make([]byte, p.omega+p.k)
		copy(y[:p.omega], indices)
		copy(y[p.omega:], counts)
		places, err := hintBitUnpack(y, p.omega)
		if err != nil {
			return
		}
		h := make([]hint, p.k)
		for i := range h {
			var marked poly
			for _, j := range places[i] {
				marked[j] = 1 + uint32(j)%43
			}
			if ones := makeHint(&h[i], &marked, new(poly)); int(ones) != len(places[i]) {
				t.Errorf("%d ones from the places %v", ones, places[i])
			}
		}
		again := make([]byte, len(y))
		if hintBitPack(again, h); !bytes.Equal(again, y) {
			t.Errorf("%x was accepted, but is written %x", y, again)
		}
	})
}

func FuzzParseLongKey(f *testing.F) {
	for i, p := range sets {
		f.Add(uint8(i), LongKey(p, new([SeedSize]byte)))
	}
	f.Fuzz(func(t *testing.T, set uint8, long []byte) {
		p := sets[set%3]
		priv, pub, err := ParseLongKey(p, long)
		if err != nil {
			return
		}
		sig, mu := make([]byte, p.SignatureSize()), new([MuSize]byte)
		if err := errors.Join(priv.Sign(sig, pub, mu, new([RandomSize]byte)), pub.Verify(mu, sig)); err != nil {
			t.Error(err)
		}
	})
}
