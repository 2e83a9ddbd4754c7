package speed

import (
	stdecdsa "crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"io"
	"slices"

	"github.com/ctcrypto/ctcrypto/curves/ecdsa"
)

func init() { register(ecdsaRows) }

func ecdsaRows() []Row {
	return slices.Concat(
		ecdsaCurveRows(ecdsa.P224(), elliptic.P224, "ecdsap224"),
		ecdsaCurveRows(ecdsa.P256(), elliptic.P256, "ecdsap256"),
		ecdsaCurveRows(ecdsa.P384(), elliptic.P384, "ecdsap384"),
		ecdsaCurveRows(ecdsa.P521(), elliptic.P521, "ecdsap521"),
	)
}

func ecdsaCurveRows(curve *ecdsa.Curve, stdCurve func() elliptic.Curve, openssl string) []Row {
	ours := ecdsaLibrary[*ecdsa.PrivateKey]{
		func() *ecdsa.PrivateKey { return must(ecdsa.GenerateKey(curve, rand.Reader)) },
		ecdsa.SignASN1,
		func(k *ecdsa.PrivateKey, digest, sig []byte) bool {
			return ecdsa.VerifyASN1(k.PublicKey(), digest, sig)
		},
	}
	precomputed := func() loop {
		key, one := ours.generate(), ours
		public := key.PublicKey().Precompute()
		one.generate = func() *ecdsa.PrivateKey { return key }
		one.verify = func(_ *ecdsa.PrivateKey, digest, sig []byte) bool { return ecdsa.VerifyASN1(public, digest, sig) }
		return one.verifying()
	}
	precompute := func() loop { return precomputing(ours.generate().PublicKey().Precompute) }
	std := ecdsaLibrary[*stdecdsa.PrivateKey]{
		func() *stdecdsa.PrivateKey { return must(stdecdsa.GenerateKey(stdCurve(), rand.Reader)) },
		stdecdsa.SignASN1,
		func(k *stdecdsa.PrivateKey, digest, sig []byte) bool {
			return stdecdsa.VerifyASN1(&k.PublicKey, digest, sig)
		},
	}
	name, args, headline := curve.String(), []string{openssl}, curve == ecdsa.P256()
	return []Row{
		{Name: name + "-sign", headline: headline, ours: ours.signing, std: std.signing, openssl: &opensslJob{args: args}},
		{Name: name + "-verify", ours: ours.verifying, std: std.verifying, openssl: &opensslJob{args: args, phase: 1}},
		{Name: name + "-verify-precomputed", ours: precomputed, std: std.verifying},
		{Name: name + "-precompute", ours: precompute},
		{Name: name + "-ECDSA-keygen", ours: ours.generating, std: std.generating},
	}
}

// precomputing times a public key's Precompute, which Go lacks.
func precomputing[Key any](precompute func() Key) loop {
	return func(n int) {
		for range n {
			precompute()
		}
	}
}

// An ecdsaLibrary is one side's functions on one curve.
type ecdsaLibrary[Key any] struct {
	generate func() Key
	sign     func(rand io.Reader, key Key, digest []byte) ([]byte, error)
	verify   func(key Key, digest, sig []byte) bool
}

func (l ecdsaLibrary[Key]) generating() loop {
	return func(n int) {
		for range n {
			l.generate()
		}
	}
}

func (l ecdsaLibrary[Key]) signing() loop {
	key, digest := l.generate(), filler(32)
	return func(n int) {
		for range n {
			must(l.sign(rand.Reader, key, digest))
		}
	}
}

// verifying checks one signature over and over, as OpenSSL's command does.
func (l ecdsaLibrary[Key]) verifying() loop {
	key, digest := l.generate(), filler(32)
	sig := must(l.sign(rand.Reader, key, digest))
	return func(n int) {
		for range n {
			if !l.verify(key, digest, sig) {
				panic("a valid signature was rejected")
			}
		}
	}
}
