package ecdsa

import (
	"bytes"
	"crypto"
	stdecdsa "crypto/ecdsa"
	cryptorand "crypto/rand"
	_ "crypto/sha1"
	_ "crypto/sha256"
	_ "crypto/sha3"
	"crypto/sha512"
	"errors"
	"io"
	"math/big"
	"slices"
	"testing"
	"testing/iotest"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/fixednonce"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

var _ crypto.Signer = (*PrivateKey)(nil)

func TestSignaturesPassBothWays(t *testing.T) {
	eachCurve(t, func(t *testing.T, c testCurve, rand *testutil.Rand) {
		size := c.size()
		lengths := []int{1, 20, size - 1, size, size + 1, 200}
		if testing.Short() {
			lengths = lengths[4:5]
		}
		testutil.EachKernel(t, func(t *testing.T) {
			priv, std := c.keys(rand)
			for _, n := range lengths {
				digest := rand.Bytes(n)
				if !stdecdsa.VerifyASN1(&std.PublicKey, digest, must(SignASN1(rand, priv, digest))) {
					t.Errorf("our signature of %d bytes is refused", n)
				}
				if !VerifyASN1(priv.PublicKey(), digest, must(stdecdsa.SignASN1(rand, std, digest))) {
					t.Errorf("the standard library's signature of %d bytes is refused", n)
				}
			}
		}, backend.NISTCurves)
	})
}

// With e = 0, the point v·Q gives the signature (x, x/v), for any v.
func TestEmptyDigest(t *testing.T) {
	eachCurve(t, func(t *testing.T, c testCurve, rand *testutil.Rand) {
		priv, _ := c.keys(rand)
		pub := priv.PublicKey()
		x := must(pub.Bytes())[1:][:c.size()]
		forged := slices.Concat(x, x)
		parsed, _ := parseP1363(forged, c.size())
		if !VerifyP1363(pub, []byte{0}, forged) {
			t.Fatal("the forgery is not one")
		}
		if VerifyP1363(pub, nil, forged) || VerifyASN1(pub, []byte{}, formDER.append(nil, &parsed, c.size())) {
			t.Error("a forgery is accepted for the empty digest")
		}
		wantError(t, errorOf(SignASN1(rand, priv, nil)), "digest is empty")
		wantError(t, errorOf(SignP1363(rand, priv, nil)), "digest is empty")
		wantError(t, errorOf(priv.Sign(rand, nil, nil)), "digest is empty")
	})
}

func TestMislabelledDigest(t *testing.T) {
	rand := testutil.NewRand(t)
	priv := must(GenerateKey(P256(), rand))
	for _, source := range []io.Reader{rand, nil} {
		for _, size := range []int{31, 33, 100} {
			wantError(t, errorOf(priv.Sign(source, rand.Bytes(size), crypto.SHA256)), "must be 32 bytes long")
		}
		wantError(t, errorOf(priv.Sign(source, rand.Bytes(32), crypto.Hash(99))), "unknown hash")
	}
	must(priv.Sign(rand, rand.Bytes(32), crypto.BLAKE2s_256))
	must(priv.Sign(rand, rand.Bytes(100), nil))
}

func TestP1363(t *testing.T) {
	eachCurve(t, func(t *testing.T, c testCurve, rand *testutil.Rand) {
		priv, std := c.keys(rand)
		pub, digest, size := priv.PublicKey(), rand.Bytes(20), c.size()
		sig := must(SignP1363(rand, priv, digest))
		r, s := new(big.Int).SetBytes(sig[:size]), new(big.Int).SetBytes(sig[size:])
		if !stdecdsa.Verify(&std.PublicKey, digest, r, s) || !VerifyP1363(pub, digest, sig) {
			t.Error("a valid signature is refused")
		}
		zero, n := make([]byte, size), c.bytes(c.order())
		for name, bad := range map[string][]byte{
			"empty": nil, "short": sig[:2*size-1], "long": append(sig[:2*size:2*size], 0),
			"r = 0": slices.Concat(zero, sig[size:]), "s = 0": slices.Concat(sig[:size], zero),
			"r = n": slices.Concat(n, sig[size:]), "s = n": slices.Concat(sig[:size], n),
			"swapped": slices.Concat(sig[size:], sig[:size]), "DER": must(SignASN1(rand, priv, digest)),
		} {
			if VerifyP1363(pub, digest, bad) {
				t.Errorf("%s: accepted", name)
			}
		}
		if digest[19] ^= 1; VerifyP1363(pub, digest, sig) {
			t.Error("another digest is accepted")
		}
	})
}

func TestRFC6979MatchesStandardLibrary(t *testing.T) {
	hashes := []crypto.Hash{
		crypto.SHA1, crypto.SHA224, crypto.SHA256, crypto.SHA384, crypto.SHA512, // those that a length implies
		crypto.SHA512_224, crypto.SHA512_256, crypto.SHA3_224, crypto.SHA3_256, crypto.SHA3_384, crypto.SHA3_512,
	}
	eachCurve(t, func(t *testing.T, c testCurve, rand *testutil.Rand) {
		priv, std := c.keys(rand)
		for i, h := range hashes {
			if testing.Short() && c.Curve != P256() && h != crypto.SHA512 {
				continue
			}
			// The second digest is above the order, if it is long enough.
			for _, digest := range [][]byte{rand.Bytes(h.Size()), bytes.Repeat([]byte{0xff}, h.Size())} {
				want := must(std.Sign(nil, digest, h))
				if got := must(priv.Sign(nil, digest, h)); !bytes.Equal(got, want) {
					t.Errorf("%v: got %x, want %x", h, got, want)
				}
				if i < 5 && !bytes.Equal(must(SignASN1(nil, priv, digest)), want) {
					t.Errorf("%v: SignASN1 differs", h)
				}
			}
		}
	})
}

// RFC 6979, appendix A.1, is the one worked example that discards candidates.
// Its order has 163 bits, and its third candidate is the nonce.
func TestRFC6979Retries(t *testing.T) {
	number := func(s string) (x integer) {
		n, _ := new(big.Int).SetString(s, 16)
		n.FillBytes(x[:21])
		return x
	}
	g := &modelGroup{order: number("04000000000000000000020108a2e0cc0d99f8a5ef")}
	c := &Curve{bits: 163, group: g}
	h := crypto.SHA256.New()
	io.WriteString(h, "sample")
	d, s := number("009a4d6792295a7f730fc3f2b49cbc0f62e862272f"), new(signing)
	c.leftmostBits(&s.e, h.Sum(nil))
	got := c.signRFC6979(s, &d, crypto.SHA256).r
	if want := number("023af4074c90a02b3fe61d286d5c87f425e6bdd81b"); got != want || g.candidates != 3 {
		t.Errorf("got k = %x from %d candidates", got[:21], g.candidates)
	}
}

// A modelGroup has scalars of 21 bytes and no points. It signs with r = k.
type modelGroup struct {
	group
	order      integer
	candidates int
}

func (g *modelGroup) isScalar(x *integer) bool {
	g.candidates++
	return bytes.Compare(x[:], g.order[:]) < 0
}

func (g *modelGroup) reduce(x *integer) {
	n := new(big.Int).SetBytes(x[:21])
	n.Mod(n, new(big.Int).SetBytes(g.order[:21])).FillBytes(x[:21])
}

func (g *modelGroup) sign(_, _ *integer, nonce *wideInteger) (signature, bool) {
	return signature{r: integer(nonce[nonceMargin:])}, true
}

func TestHedgedNonceIsAsDocumented(t *testing.T) {
	eachCurve(t, func(t *testing.T, c testCurve, rand *testutil.Rand) {
		priv, _ := c.keys(rand)
		noise, digest := rand.Bytes(32), rand.Bytes(20)
		var wide []byte
		for i := range byte(2) {
			block := sha512.Sum512(slices.Concat([]byte("ECDSA k "+c.name), []byte{i}, noise,
				must(priv.Bytes()), c.bytes(new(big.Int).SetBytes(digest))))
			wide = append(wide, block[:]...)
		}
		k := new(big.Int).SetBytes(wide[:(c.order().BitLen()+128+7)/8])
		want := must(SignP1363(fixednonce.Nonce(c.bytes(k.Mod(k, c.order()))), priv, digest))
		got := must(SignP1363(iotest.OneByteReader(bytes.NewReader(noise)), priv, digest))
		if !bytes.Equal(got, want) {
			t.Errorf("got %x, want %x", got, want)
		}
	})
}

func TestBrokenRandomSourceRepeatsNoNonce(t *testing.T) {
	eachCurve(t, func(t *testing.T, c testCurve, rand *testutil.Rand) {
		seen := map[string]bool{}
		for range 2 {
			priv := must(GenerateKey(c.Curve, rand))
			for _, source := range []constant{0, 0xff} {
				for _, at := range []int{0, c.bits/8 - 1} {
					digest := make([]byte, c.size())
					digest[at] = 1
					r := string(must(SignP1363(source, priv, digest))[:c.size()])
					if seen[r] {
						t.Fatalf("r = %x came twice", r)
					}
					seen[r] = true
				}
			}
		}
	})
}

func TestResultKeepsNoNoise(t *testing.T) {
	sig := must(SignP1363(constant(0xaa), must(GenerateKey(P224(), nil)), []byte{1}))
	if all := sig[:cap(sig)]; bytes.Contains(all, bytes.Repeat([]byte{0xaa}, 8)) {
		t.Errorf("got %x", all)
	}
}

func TestSigningErrors(t *testing.T) {
	priv, digest := must(GenerateKey(P256(), nil)), make([]byte, 32)
	broken := errors.New("planted")
	if _, err := SignASN1(iotest.ErrReader(broken), priv, digest); !errors.Is(err, broken) {
		t.Errorf("a failing source: got %v", err)
	}
	wantError(t, errorOf(SignASN1(bytes.NewReader(digest[:31]), priv, digest)), "random source")
	wantError(t, errorOf(priv.Sign(nil, digest, nil)), "digest's hash")
	wantError(t, errorOf(priv.Sign(nil, digest, crypto.Hash(0))), "digest's hash")
	wantError(t, errorOf(SignASN1(nil, priv, digest[:31])), "digest's hash")
	wantError(t, errorOf(priv.Sign(nil, digest, crypto.BLAKE2s_256)), "not BLAKE2s-256")
	wantError(t, errorOf(priv.Sign(nil, digest, crypto.Hash(99))), "unknown hash")
	wantError(t, errorOf(priv.Sign(nil, digest, crypto.SHA384)), "48 bytes long, not 32")
}

func TestZeroIsNeverSigned(t *testing.T) {
	eachCurve(t, func(t *testing.T, c testCurve, _ *testutil.Rand) {
		one := c.bytes(big.NewInt(1))
		priv := must(ParseRawPrivateKey(c.Curve, one))
		wantError(t, errorOf(SignASN1(make(fixednonce.Nonce, c.size()), priv, one)), "zero")

		// With d = k = 1, s is e plus the x of the generator.
		e := new(big.Int).Sub(c.order(), c.std.Params().Gx)
		digest := c.bytes(e.Lsh(e, uint(8*c.size()-c.bits)))
		wantError(t, errorOf(SignASN1(fixednonce.Nonce(one), priv, digest)), "zero")
	})
}

func TestAllocations(t *testing.T) {
	eachCurve(t, func(t *testing.T, c testCurve, rand *testutil.Rand) {
		if testing.Short() && c.Curve != P256() {
			t.Skip("one template serves all curves")
		}
		priv, digest := must(GenerateKey(c.Curve, rand)), rand.Bytes(32)
		var der, fixed []byte
		for name, sign := range map[string]func(){
			"hedged":        func() { der = must(priv.Sign(cryptorand.Reader, digest, crypto.SHA256)) },
			"deterministic": func() { fixed = must(SignP1363(nil, priv, digest)) },
		} {
			if n := testing.AllocsPerRun(3, sign); n > 1 {
				t.Errorf("%s signing allocates %v times", name, n)
			}
		}
		testutil.NoAllocs(t, "VerifyASN1", func() { VerifyASN1(priv.PublicKey(), digest, der) })
		testutil.NoAllocs(t, "VerifyP1363", func() { VerifyP1363(priv.PublicKey(), digest, fixed) })
	})
}
