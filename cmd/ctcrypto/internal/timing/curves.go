package timing

import (
	"github.com/ctcrypto/ctcrypto/curves/ecdh"
	"github.com/ctcrypto/ctcrypto/curves/ecdsa"
	"github.com/ctcrypto/ctcrypto/curves/ed25519"
)

// privateScalar makes a NIST private key of a pattern. Zero becomes 1.
func privateScalar(b []byte) []byte {
	b[len(b)-1] |= 1
	return belowNIST(b)
}

// agreement times the loading of a key, which derives its public half, and its use.
func agreement(name string, curve ecdh.Curve, size int, scalar func([]byte) []byte) Operation {
	return Operation{name, func() subject {
		peer := must(curve.NewPrivateKey(scalar(arbitrary("peer", size)))).PublicKey()
		return subject{classes: patterns(size, scalar), run: func(secret []byte) {
			must(must(curve.NewPrivateKey(secret)).ECDH(peer))
		}}
	}}
}

// signing follows RFC 6979, so a fixed key and digest fix the nonce too. The
// signature is in P1363's form, since the length of its DER is public and varies.
func signing(curve *ecdsa.Curve, size int) Operation {
	const digestSize = 32
	valid := func(b []byte) []byte {
		privateScalar(b[digestSize:])
		return b
	}
	return onDerived("ECDSA-"+curve.String()+"/sign", digestSize+size, valid, func(secret []byte) {
		must(ecdsa.SignP1363(nil, must(ecdsa.ParseRawPrivateKey(curve, secret[digestSize:])), secret[:digestSize]))
	})
}

func curveOperations() []Operation {
	return []Operation{
		agreement("X25519", ecdh.X25519(), 32, unchanged),
		agreement("ECDH-P-224", ecdh.P224(), 28, privateScalar),
		agreement("ECDH-P-256", ecdh.P256(), 32, privateScalar),
		agreement("ECDH-P-384", ecdh.P384(), 48, privateScalar),
		agreement("ECDH-P-521", ecdh.P521(), 66, privateScalar),
		signing(ecdsa.P224(), 28),
		signing(ecdsa.P256(), 32),
		signing(ecdsa.P384(), 48),
		signing(ecdsa.P521(), 66),
		keyed("Ed25519/sign", 32, short, func(seed, message []byte) { ed25519.Sign(ed25519.NewKeyFromSeed(seed), message) }),
		{"Ed25519/Equal", func() subject {
			seed := arbitrary("key", 32)
			key, other := ed25519.NewKeyFromSeed(seed), new(ed25519.PrivateKey)
			return subject{
				classes: forgeries(seed, len(seed)),
				load:    func(near []byte) { other = ed25519.NewKeyFromSeed(near) },
				run:     func([]byte) { expect(!key.Equal(other)) },
			}
		}},
	}
}
