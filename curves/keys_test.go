// Package curves_test holds the tests that every kind of curve key must pass.
package curves_test

import (
	"bytes"
	"crypto"
	"crypto/elliptic"
	"crypto/sha512"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/curves/curve25519"
	"github.com/ctcrypto/ctcrypto/curves/ecdh"
	"github.com/ctcrypto/ctcrypto/curves/ecdsa"
	"github.com/ctcrypto/ctcrypto/curves/ed25519"
	"github.com/ctcrypto/ctcrypto/curves/edwards25519"
	"github.com/ctcrypto/ctcrypto/curves/nist"
	"github.com/ctcrypto/ctcrypto/field/p256scalar"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/fixednonce"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// forms returns big-endian scalars as they are, and in Montgomery form on limbs of
// both sizes.
func forms(order *big.Int, scalars ...[]byte) [][]byte {
	list := slices.Clone(scalars)
	for _, k := range scalars {
		for _, limb := range []int{32, 64} {
			r := (order.BitLen() + limb - 1) / limb * limb
			x := new(big.Int).Lsh(new(big.Int).SetBytes(k), uint(r))
			list = append(list, x.Mod(x, order).FillBytes(make([]byte, r/8)))
		}
	}
	return list
}

func reversed(b []byte) []byte {
	b = bytes.Clone(b)
	slices.Reverse(b)
	return b
}

func clamped(k []byte) []byte {
	k = bytes.Clone(k[:32])
	k[0] &^= 7
	k[31] = k[31]&0x7f | 0x40
	return k
}

// An operation uses a private key, and has these secrets.
type operation struct {
	name    string
	run     func()
	secrets [][]byte
}

func operations(rand *testutil.Rand) (list []operation) {
	for i, std := range []elliptic.Curve{elliptic.P224(), elliptic.P256(), elliptic.P384(), elliptic.P521()} {
		signing := []*ecdsa.Curve{ecdsa.P224(), ecdsa.P256(), ecdsa.P384(), ecdsa.P521()}[i]
		signer, digest := must(ecdsa.GenerateKey(signing, rand)), rand.Bytes(32)
		d, k := must(signer.Bytes()), must(must(ecdsa.GenerateKey(signing, rand)).Bytes())
		key, peer := must(signer.ECDH()), must(must(signer.ECDH()).Curve().GenerateKey(rand)).PublicKey()
		n := std.Params().N
		inverse := new(big.Int).ModInverse(new(big.Int).SetBytes(k), n).FillBytes(make([]byte, len(k)))
		secrets := append(forms(n, d, k, inverse), must(key.ECDH(peer)), digest)
		for name, run := range map[string]func(){
			"ECDSA key":         func() { must(ecdsa.ParseRawPrivateKey(signing, d)).Wipe() },
			"ECDSA generate":    func() { must(ecdsa.GenerateKey(signing, bytes.NewReader(d))).Wipe() },
			"ECDSA hedged":      func() { must(ecdsa.SignASN1(rand, signer, digest)) },
			"ECDSA RFC 6979":    func() { must(signer.Sign(nil, digest, crypto.SHA256)) },
			"ECDSA known nonce": func() { must(ecdsa.SignP1363(fixednonce.Nonce(k), signer, digest)) },
			"ECDH key":          func() { must(signer.ECDH()).Equal(key) },
			"ECDH generate":     func() { must(key.Curve().GenerateKey(bytes.NewReader(d))).Wipe() },
			"ECDH":              func() { must(key.ECDH(peer)) },
		} {
			list = append(list, operation{signing.String() + " " + name, run, secrets})
		}
	}

	seed, message := rand.Bytes(32), rand.Bytes(32)
	key, peer := must(ecdh.X25519().NewPrivateKey(seed)), must(ecdh.X25519().GenerateKey(rand)).PublicKey()
	secrets := [][]byte{seed, clamped(seed), must(key.ECDH(peer))}
	scalar, point, product := (*[32]byte)(seed), peer.Bytes(), new([32]byte)
	list = append(list,
		operation{"X25519 function", func() { must(curve25519.X25519(seed, point)) }, secrets},
		operation{"X25519 Basepoint", func() { must(curve25519.X25519(seed, curve25519.Basepoint)) }, secrets},
		operation{"X25519 ScalarMult", func() { curve25519.ScalarMult(product, scalar, (*[32]byte)(point)) }, secrets},
		operation{"X25519 ScalarBaseMult", func() { curve25519.ScalarBaseMult(product, scalar) }, secrets},
		operation{"X25519 key", func() { must(ecdh.X25519().NewPrivateKey(seed)).Equal(key) }, secrets},
		operation{"X25519", func() { must(key.ECDH(peer)) }, secrets})

	order, _ := new(big.Int).SetString("1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed", 16)
	reduced := func(le []byte) []byte {
		return new(big.Int).Mod(new(big.Int).SetBytes(reversed(le)), order).FillBytes(make([]byte, 32))
	}
	signer, expanded := ed25519.NewKeyFromSeed(seed), sha512.Sum512(seed)
	nonce := sha512.Sum512(slices.Concat(expanded[32:], message))
	secrets = append(forms(order, reduced(clamped(expanded[:])), reduced(nonce[:])), seed, expanded[:], nonce[:])
	list = append(list,
		operation{"Ed25519 key", func() { ed25519.NewKeyFromSeed(seed).Equal(signer) }, secrets},
		operation{"Ed25519", func() { ed25519.Sign(signer, message) }, secrets})
	slices.SortFunc(list, func(a, b operation) int { return strings.Compare(a.name, b.name) })
	return list
}

func TestNoKeyInDumps(t *testing.T) {
	rand := testutil.NewRand(t)
	list := operations(rand)
	k := rand.Bytes(32)
	k[0], k[31] = 0x07, 0x07 // in range, in either byte order
	weierstrass, edwards := must(new(p256scalar.Element).SetBytes(k)), must(new(edwards25519.Scalar).SetCanonicalBytes(k))
	p, q := nist.NewP256Point().SetGenerator(), edwards25519.NewGeneratorPoint()
	list = append(list,
		operation{"P-256 point", func() { p.ScalarMult(weierstrass, p) }, forms(elliptic.P256().Params().N, k)},
		operation{"Edwards point", func() { q.ScalarMult(edwards, q) }, [][]byte{k}})
	for _, op := range list {
		t.Run(op.name, func(t *testing.T) { testutil.NoSecretInDumps(t, op.run, op.secrets...) })
	}
}

func TestStackIsCleared(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		for _, op := range operations(testutil.NewRand(t)) {
			t.Run(op.name, func(t *testing.T) { testutil.ClearsItsStack(t, op.run, op.secrets...) })
		}
	}, backend.NISTCurves, backend.X25519)
}

func TestEncodersGetAnError(t *testing.T) {
	rand := testutil.NewRand(t)
	exchanger, signer := must(ecdh.X25519().GenerateKey(rand)), must(ecdsa.GenerateKey(ecdsa.P256(), rand))
	edwards := ed25519.NewKeyFromSeed(rand.Bytes(32))
	for _, key := range []any{exchanger, exchanger.PublicKey(), signer, signer.PublicKey(), edwards, edwards.PublicKey()} {
		want := func(what string, err error, advice string) {
			if !strings.Contains(fmt.Sprint(err), advice) {
				t.Errorf("%s of a %T: error %v, want one that names %s", what, key, err, advice)
			}
		}
		for _, v := range []any{key, reflect.ValueOf(key).Elem().Interface(), struct{ Key any }{key}} {
			_, err := json.Marshal(v)
			want("json.Marshal", err, "keys.Marshal")
		}
		_, err := xml.Marshal(key)
		want("xml.Marshal", err, "keys.Marshal")
		want("xml.Unmarshal", xml.Unmarshal([]byte("<key/>"), key), "keys.Parse")
		for _, text := range []string{`{}`, `"AAAA"`, `[1]`} {
			want("json.Unmarshal", json.Unmarshal([]byte(text), key), "keys.Parse")
		}
		if err := json.Unmarshal([]byte("null"), key); err != nil {
			t.Errorf("null into a %T: %v", key, err)
		}
	}
}
