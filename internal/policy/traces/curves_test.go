package traces

import (
	"bytes"
	"crypto"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/curves/curve25519"
	"github.com/ctcrypto/ctcrypto/curves/ecdh"
	"github.com/ctcrypto/ctcrypto/curves/ecdsa"
	"github.com/ctcrypto/ctcrypto/curves/ed25519"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

var nistCurves = []struct {
	size  int
	ecdh  ecdh.Curve
	ecdsa *ecdsa.Curve
}{
	{28, ecdh.P224(), ecdsa.P224()}, {32, ecdh.P256(), ecdsa.P256()},
	{48, ecdh.P384(), ecdsa.P384()}, {66, ecdh.P521(), ecdsa.P521()},
}

// agreement traces a key from its making to its wiping.
func agreement(name string, kernels uses, curve ecdh.Curve, size int, scalar func([]byte) []byte) operation {
	return operation{name: name, uses: kernels, size: size, prepare: func(secret []byte) func() {
		d := scalar(secret)
		peer := must(curve.NewPrivateKey(bytes.Repeat([]byte{1}, size)))
		near := forge(d, 16, secret)
		near[size-1] |= 2 // never zero
		other := must(curve.NewPrivateKey(near))
		return func() {
			key := must(curve.GenerateKey(bytes.NewReader(d)))
			must(key.ECDH(peer.PublicKey()))
			keep(must(curve.NewPrivateKey(key.Bytes())).Equal(other))
			key.Wipe()
		}
	}}
}

func TestECDH(t *testing.T) {
	trace(t, agreement("X25519", append(uses{backend.X25519}, edwardsKernels...), ecdh.X25519(), 32, bytes.Clone))
	for _, c := range nistCurves {
		trace(t, agreement(c.ecdsa.String(), nistKernels, c.ecdh, c.size, nistScalar))
	}
}

func TestCurve25519(t *testing.T) {
	trace(t, operation{name: "X25519", uses: append(uses{backend.X25519}, edwardsKernels...), size: 32, prepare: func(scalar []byte) func() {
		var point [32]byte
		return func() {
			// The point too depends on the secret.
			must(curve25519.X25519(scalar, must(curve25519.X25519(scalar, curve25519.Basepoint))))
			curve25519.ScalarBaseMult(&point, (*[32]byte)(scalar))
			curve25519.ScalarMult(&point, (*[32]byte)(scalar), &point)
		}
	}})
}

// plainDigest returns a digest whose RFC 6979 signature under key has an r and
// an s that DER neither pads nor shortens. The signature is public, and its
// shape steers the encoder.
func plainDigest(key *ecdsa.PrivateKey) []byte {
	digest := make([]byte, 32)
	for ; ; digest[0]++ {
		sig := must(ecdsa.SignP1363(nil, key, digest))
		if r, s := sig[0], sig[len(sig)/2]; 0 < r && r < 0x80 && 0 < s && s < 0x80 {
			return digest
		}
	}
}

func TestECDSA(t *testing.T) {
	for _, c := range nistCurves {
		name := c.ecdsa.String()
		parse := func(secret []byte) *ecdsa.PrivateKey {
			return must(ecdsa.ParseRawPrivateKey(c.ecdsa, nistScalar(secret)))
		}
		withDigest := func(d []byte) []byte { return append(d, plainDigest(parse(d))...) }
		trace(t,
			operation{name: name + ".keys", uses: nistKernels, size: c.size, prepare: func(secret []byte) func() {
				d := nistScalar(secret)
				return func() {
					key := must(ecdsa.GenerateKey(c.ecdsa, bytes.NewReader(d)))
					must(key.Bytes())
					must(key.ECDH())
					keep(key.Equal(parse(d)))
					key.Wipe()
				}
			}},
			operation{name: name + ".hedged", uses: nistKernels, sample: name == "P-256", size: c.size + 32, prepare: func(secret []byte) func() {
				key := parse(secret[:c.size])
				return func() { must(ecdsa.SignP1363(bytes.NewReader(secret[c.size:]), key, nonce[:32])) }
			}},
			operation{name: name + ".RFC6979", uses: nistKernels, secrets: derived(c.size, withDigest), prepare: func(secret []byte) func() {
				key, digest := parse(secret[:c.size]), secret[c.size:]
				return func() {
					must(ecdsa.SignASN1(nil, key, digest))
					must(key.Sign(nil, digest, crypto.SHA256))
				}
			}})
	}
}

func TestEd25519(t *testing.T) {
	trace(t,
		operation{name: "keys", uses: edwardsKernels, size: 32, prepare: func(seed []byte) func() {
			other := forge(seed, len(seed), seed)
			return func() {
				_, key, err := ed25519.GenerateKey(bytes.NewReader(seed))
				succeed(err)
				keep(must(ed25519.NewPrivateKey(key.Seed())).Equal(ed25519.NewKeyFromSeed(other)))
				key.Wipe()
			}
		}},
		operation{name: "Sign", uses: slices.Concat(edwardsKernels, uses{backend.SHA512}), sample: true, size: 96, prepare: func(secret []byte) func() {
			key := ed25519.NewKeyFromSeed(secret[:32])
			return func() { keep(ed25519.Sign(key, secret[32:])) }
		}},
		operation{name: "ctx+ph", uses: edwardsKernels, size: 96, prepare: func(secret []byte) func() {
			key := ed25519.NewKeyFromSeed(secret[:32])
			return func() {
				must(key.Sign(nil, secret[32:], &ed25519.Options{Context: "context"}))
				must(key.Sign(nil, secret[32:], crypto.SHA512))
			}
		}})
}
