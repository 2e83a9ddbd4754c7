// This prints what the public-key packages make of odd input. It must print
// the same under ctgo as under go, but for the line that starts with "differs".
package main

import (
	"bytes"
	"crypto"
	"crypto/ecdh"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	_ "crypto/md5"
	"crypto/mlkem"
	"crypto/rand"
	"crypto/rsa"
	_ "crypto/sha1"
	_ "crypto/sha3"
	"errors"
	"fmt"
	"io"
	"math/big"
	mathrand "math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/cryptotest"
	"testing/iotest"
)

func TestPrint(t *testing.T) {
	for _, part := range append(later, exchanges, nistSignatures, edwards, kems, rsaKeys, readers) {
		cryptotest.SetGlobalRandom(t, 1)
		part()
	}
	fmt.Println("the end")
}

var later []func() // for packages that Go 1.26 lacks

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func show[T any](v T, err error)    { fmt.Printf("%x %v\n", any(v), err) }
func refusal[T any](_ T, err error) { fmt.Println(err) }
func fill(b byte, n int) []byte     { return bytes.Repeat([]byte{b}, n) }

// badPoints returns faulty forms of an uncompressed point.
func badPoints(good []byte) [][]byte {
	n := len(good) / 2
	return [][]byte{nil, {0}, {4}, good[:2*n], slices.Concat(good, []byte{0}), slices.Concat([]byte{2}, good[1:1+n]),
		slices.Concat(good[:1], fill(255, n), good[1+n:]), slices.Concat(good[:1+n], fill(255, n)), slices.Concat(good[:1+n], fill(0, n))}
}

func exchanges() {
	for _, c := range []ecdh.Curve{ecdh.P256(), ecdh.P384(), ecdh.P521(), ecdh.X25519()} {
		a, b := must(c.GenerateKey(rand.Reader)), must(c.GenerateKey(rand.Reader))
		show(a.PublicKey().Bytes(), nil)
		show(a.ECDH(b.PublicKey()))
		n := len(a.Bytes())
		for _, key := range [][]byte{nil, fill(0, n), fill(255, n), fill(1, n+1)} {
			refusal(c.NewPrivateKey(key))
		}
		for _, point := range append(badPoints(a.PublicKey().Bytes()), fill(0, 32), append([]byte{9}, fill(0, 31)...)) {
			if peer, err := c.NewPublicKey(point); err != nil {
				fmt.Println(strings.Replace(err.Error(), "P256Element", "P256 element", 1)) // Go's varies by port
			} else {
				show(a.ECDH(peer))
			}
		}
	}
}

func nistSignatures() {
	for _, c := range []elliptic.Curve{elliptic.P224(), elliptic.P256(), elliptic.P384(), elliptic.P521()} {
		key := must(ecdsa.GenerateKey(c, rand.Reader))
		show(key.Bytes())
		for _, h := range []crypto.Hash{crypto.MD5, crypto.SHA1, crypto.SHA256, crypto.SHA512, crypto.SHA512_224, crypto.SHA3_384} {
			show(key.Sign(nil, fill(255, h.Size()), h))
		}
		for _, n := range []int{0, 1, 32, 65, 66, 200} {
			sig, err := ecdsa.SignASN1(rand.Reader, key, fill(255, n))
			fmt.Println(err, ecdsa.VerifyASN1(&key.PublicKey, fill(255, n), sig), ecdsa.VerifyASN1(&key.PublicKey, []byte{0}, sig))
		}
		order := c.Params().N
		for _, d := range [][]byte{nil, fill(0, len(order.Bytes())), order.Bytes(), fill(255, len(order.Bytes())), fill(1, 70)} {
			refusal(ecdsa.ParseRawPrivateKey(c, d))
			x, y := c.ScalarMult(key.X, key.Y, d)
			fmt.Println(x, y)
			fmt.Println(c.Add(x, y, x, y))
			fmt.Println(c.ScalarBaseMult(d))
		}
		for _, point := range badPoints(must(key.PublicKey.Bytes())) {
			_, err := ecdsa.ParseUncompressedPublicKey(c, point)
			fmt.Println(strings.Replace(fmt.Sprint(err), "P256Element", "P256 element", 1))
		}
		// A changed key is noticed, and its point need not match.
		for _, d := range []*big.Int{big.NewInt(7), order, new(big.Int), big.NewInt(8)} {
			key.D = d
			show(key.Sign(nil, fill(1, 32), crypto.SHA256))
		}
		key.X.SetInt64(1)
		refusal(key.Sign(nil, fill(1, 32), crypto.SHA256))
	}
}

func edwards() {
	public, key, _ := ed25519.GenerateKey(nil)
	for _, opts := range []*ed25519.Options{{}, {Context: "a"}, {Context: string(fill(1, 256))}, {Hash: crypto.SHA512}, {Hash: crypto.SHA512, Context: string(fill(1, 256))}} {
		for _, message := range [][]byte{nil, fill(1, 64)} {
			sig, err := key.Sign(nil, message, opts)
			show(sig, err)
			for _, s := range [][]byte{sig, nil, fill(0, 64), fill(255, 64)} {
				fmt.Println(ed25519.VerifyWithOptions(public, message, s, opts))
			}
		}
	}
	fmt.Println(ed25519.VerifyWithOptions(append([]byte{2}, fill(0, 31)...), nil, nil, &ed25519.Options{}))
	refusal(key[:63].Sign(nil, nil, crypto.Hash(0)))
	proper := ed25519.Sign(key, nil)
	key[40] ^= 1
	fmt.Println("differs: a wrong public half is ignored:", bytes.Equal(ed25519.Sign(key, nil), proper))
	copy(key, ed25519.NewKeyFromSeed(fill(3, 32)))
	show(ed25519.Sign(key, nil), nil)
}

func kems() {
	defer func(r io.Reader) { rand.Reader = r }(rand.Reader)
	rand.Reader = iotest.ErrReader(errors.New("not to be read"))
	small, large := must(mlkem.GenerateKey768()), must(mlkem.GenerateKey1024())
	for _, key := range []crypto.Decapsulator{small, large} {
		shared, ciphertext := key.Encapsulator().Encapsulate()
		show(shared, nil)
		show(key.Decapsulate(ciphertext))
		show(key.Decapsulate(fill(0, len(ciphertext))))
		refusal(key.Decapsulate(nil))
	}
	refusal(mlkem.NewDecapsulationKey768(nil))
	refusal(mlkem.NewEncapsulationKey768(large.EncapsulationKey().Bytes()))
	refusal(mlkem.NewEncapsulationKey1024(fill(255, mlkem.EncapsulationKeySize1024)))
}

// rsaKey makes the same key under either command, with primes of the given sizes.
func rsaKey(sizes ...int) *rsa.PrivateKey {
	source, one := mathrand.NewChaCha8([32]byte{}), big.NewInt(1)
	key, order := &rsa.PrivateKey{PublicKey: rsa.PublicKey{N: big.NewInt(1), E: 65537}}, big.NewInt(1)
	for _, size := range sizes {
		b := make([]byte, size)
		source.Read(b)
		b[0] |= 0xc0
		p := new(big.Int).SetBytes(b)
		for !p.ProbablyPrime(0) {
			p.Add(p, one)
		}
		key.Primes = append(key.Primes, p)
		key.N.Mul(key.N, p)
		order.Mul(order, new(big.Int).Sub(p, one))
	}
	key.D = new(big.Int).ModInverse(big.NewInt(int64(key.E)), order)
	return key
}

func rsaKeys() {
	for _, key := range []*rsa.PrivateKey{rsaKey(64, 64), rsaKey(65, 65), rsaKey(40, 100), rsaKey(48, 48, 48)} {
		for range 2 { // blinding must leave the repeatable stream alone
			sig := must(rsa.SignPSS(rand.Reader, key, crypto.SHA256, fill(1, 32), nil))
			show(sig, rsa.VerifyPSS(&key.PublicKey, crypto.SHA256, fill(1, 32), sig, nil))
			key.Precompute()
			runtime.GC()
		}
		fmt.Println(rsa.VerifyPKCS1v15(&key.PublicKey, 0, nil, fill(255, key.Size())))
		var c []byte
		for c == nil || c[0] != 0 {
			c = must(rsa.EncryptPKCS1v15(rand.Reader, &key.PublicKey, []byte("text")))
		}
		for _, in := range [][]byte{c, c[1:], slices.Concat([]byte{0}, c), slices.Concat([]byte{1}, c), slices.Concat(fill(0, 8), c), nil, key.N.Bytes(), fill(1, len(c))} {
			text, err := rsa.DecryptPKCS1v15(nil, key, in)
			fmt.Println(text, err, err == rsa.ErrDecryption)
		}
	}
	for _, bits := range []int{1024, 2048, 2049} {
		key := must(rsa.GenerateKey(rand.Reader, bits))
		fmt.Println(key.N.BitLen(), key.Validate(), rsa.VerifyPKCS1v15(&key.PublicKey, 0, []byte{1}, must(rsa.SignPKCS1v15(nil, key, 0, []byte{1}))))
	}
}

// readers shows that a source's own error comes back, where GODEBUG has it read.
func readers() {
	broken := fmt.Errorf("broken: %w", io.ErrClosedPipe)
	source := iotest.ErrReader(broken)
	_, a := ecdh.P256().GenerateKey(source)
	_, b := ecdsa.GenerateKey(elliptic.P256(), source)
	_, c := ecdsa.SignASN1(source, must(ecdsa.ParseRawPrivateKey(elliptic.P256(), fill(1, 32))), fill(1, 32))
	_, d := rsa.GenerateKey(source, 2048)
	fmt.Println(a == broken, b == broken, c == broken, d == broken)
}
