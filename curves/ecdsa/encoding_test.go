package ecdsa

import (
	"bytes"
	stdecdsa "crypto/ecdsa"
	"encoding/asn1"
	"encoding/hex"
	"math/big"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// checkDER holds the parser and the encoder to encoding/asn1: b is accepted if
// and only if it is the one encoding of two unsigned values that fit.
func checkDER(t *testing.T, b []byte, size int) (accepted bool) {
	t.Helper()
	var want []*big.Int
	_, err := asn1.Unmarshal(b, &want)
	valid := err == nil && len(want) == 2 && bytes.Equal(must(asn1.Marshal(want)), b)
	for _, v := range want {
		valid = valid && v.Sign() >= 0 && v.BitLen() <= 8*size
	}
	sig, ok := parseDER(b, size)
	switch {
	case ok != valid:
		t.Errorf("%x: accepted is %v", b, ok)
	case !ok:
	case want[0].Cmp(new(big.Int).SetBytes(sig.r[:size])) != 0 || want[1].Cmp(new(big.Int).SetBytes(sig.s[:size])) != 0:
		t.Errorf("%x: read as %x", b, sig)
	case !bytes.Equal(formDER.append(nil, &sig, size), b) || len(b) > maxEncodedSize:
		t.Errorf("%x is written differently, or is too long", b)
	}
	return ok
}

func TestDEROfEveryLength(t *testing.T) {
	ones := func(bits int) *big.Int {
		x := new(big.Int).Lsh(big.NewInt(1), uint(bits))
		return x.Sub(x, big.NewInt(1))
	}
	for _, c := range testCurves {
		size := c.size()
		for bits := range 8*size + 10 {
			for _, pair := range [][]*big.Int{{ones(bits), ones(8 * size)}, {ones(1), ones(bits)}} {
				if checkDER(t, must(asn1.Marshal(pair)), size) != (bits <= 8*size) {
					t.Errorf("%s: the wrong verdict on %d bits", c.name, bits)
				}
			}
		}
	}
}

var malformed = map[string]string{
	"empty":                 "",
	"no integers":           "3000",
	"one integer":           "3003 020101",
	"three integers":        "3009 020101 020101 020101",
	"a byte after":          "3006 020101 020101 00",
	"a byte inside":         "3007 020101 020101 00",
	"cut short":             "3006 020101 0201",
	"a set":                 "3106 020101 020101",
	"an octet string":       "3006 040101 020101",
	"long length":           "308106 020101 020101",
	"longer length":         "30820006 020101 020101",
	"no length":             "3081",
	"indefinite length":     "3080 020101 020101 0000",
	"integer's long length": "3007 02810101 020101",
	"integer overruns":      "3006 020101 020201",
	"empty integer":         "3005 0200 020101",
	"negative r":            "3006 020180 020101",
	"negative s":            "3006 020101 0201ff",
	"needless zero":         "3007 0202007f 020101",
	"two zeros":             "3008 020101 0203000080",
}

func unhex(s string) []byte { return must(hex.DecodeString(strings.ReplaceAll(s, " ", ""))) }

func TestMalformedDER(t *testing.T) {
	for name, text := range malformed {
		if checkDER(t, unhex(text), maxSize) {
			t.Errorf("%s: accepted", name)
		}
	}
}

func TestDamagedSignatures(t *testing.T) {
	eachCurve(t, func(t *testing.T, c testCurve, rand *testutil.Rand) {
		priv, digest := must(GenerateKey(c.Curve, rand)), rand.Bytes(32)
		sig := must(SignASN1(rand, priv, digest))
		for n := range sig {
			if VerifyASN1(priv.PublicKey(), digest, sig[:n:n]) {
				t.Errorf("the first %d bytes are accepted", n)
			}
			for bit := range 8 {
				sig[n] ^= 1 << bit
				checkDER(t, sig, c.size())
				sig[n] ^= 1 << bit
			}
		}
	})
}

// FuzzSignature holds verification to the standard library's verdict.
func FuzzSignature(f *testing.F) {
	digest := make([]byte, 32)
	var ours [4]*PublicKey
	var theirs [4]*stdecdsa.PublicKey
	for i, c := range testCurves {
		priv, std := c.keys(constant(1))
		ours[i], theirs[i] = priv.PublicKey(), &std.PublicKey
		f.Add(byte(i), must(SignASN1(nil, priv, digest)))
		f.Add(byte(i), must(SignP1363(nil, priv, digest)))
	}
	for _, text := range malformed {
		f.Add(byte(1), unhex(text))
	}
	f.Fuzz(func(t *testing.T, curve byte, sig []byte) {
		pub, std, size := ours[curve%4], theirs[curve%4], testCurves[curve%4].size()
		checkDER(t, sig, size)
		if got := VerifyASN1(pub, digest, sig); got != stdecdsa.VerifyASN1(std, digest, sig) {
			t.Errorf("as DER: got %v", got)
		}
		want := len(sig) == 2*size &&
			stdecdsa.Verify(std, digest, new(big.Int).SetBytes(sig[:size]), new(big.Int).SetBytes(sig[size:]))
		if got := VerifyP1363(pub, digest, sig); got != want {
			t.Errorf("as r‖s: got %v", got)
		}
	})
}
