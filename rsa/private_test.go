package rsa

import (
	"bytes"
	stdrsa "crypto/rsa"
	"math/big"
	"slices"
	"strconv"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// checkRaw compares both raw operations with math/big, on the values that the
// CRT and blinding might get wrong.
func checkRaw(t *testing.T, priv *PrivateKey, c *Components) {
	t.Helper()
	n := bigOf(c.N)
	random := new(big.Int).Mod(bigOf(testutil.NewRand(t).Bytes(len(c.N))), n)
	values := []*big.Int{random, bigOf(c.P), bigOf(c.Q), big.NewInt(0), big.NewInt(1), bigPlus(n, -1)}
	if testing.Short() || priv.PublicKey().BitLen() == maxBits {
		values = values[:1]
	}
	for _, m := range values {
		plain := m.FillBytes(make([]byte, priv.Size()))
		want := new(big.Int).Exp(m, big.NewInt(int64(c.E)), n).FillBytes(make([]byte, priv.Size()))
		got := slices.Clone(plain)
		if err := priv.public.encrypt(got, got); err != nil || !bytes.Equal(got, want) {
			t.Fatalf("encrypting %x: got %x, %v", m, got, err)
		}
		if err := priv.decrypt(got, got); err != nil || !bytes.Equal(got, plain) {
			t.Fatalf("decrypting to %x: got %x, %v", m, got, err)
		}
	}
}

// materialOf lets a test look at, or damage, a key that no one else is using.
func materialOf(priv *PrivateKey) *material {
	k := must(priv.acquire())
	priv.private.Release()
	return k
}

// rawInput returns a random input that is below any modulus of priv's size.
func rawInput(t testing.TB, priv *PrivateKey) []byte {
	return append([]byte{0}, testutil.NewRand(t).Bytes(priv.Size()-1)...)
}

func TestRawOperations(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		eachSize(t, func(t *testing.T, priv *PrivateKey, std *stdrsa.PrivateKey) {
			c := componentsOf(std)
			checkRaw(t, priv, c)

			// The other order of the primes, against a signature whose padding is known.
			swapped := must(NewPrivateKey(&Components{N: c.N, E: c.E, D: c.D, P: c.Q, Q: c.P}))
			got := slices.Concat([]byte{0, 1}, bytes.Repeat([]byte{0xff}, priv.Size()-4), []byte{0, 7})
			if err := swapped.decrypt(got, got); err != nil || stdrsa.VerifyPKCS1v15(&std.PublicKey, 0, []byte{7}, got) != nil {
				t.Errorf("crypto/rsa refuses %x (error: %v)", got, err)
			}
		})
	}, backend.RSA, backend.RSAWords)
}

func TestLargestKey(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for -short")
	}
	c := componentsOf(stdKey(t, maxBits))
	c.Dp, c.Dq, c.Qinv = nil, nil, nil
	checkRaw(t, must(NewPrivateKey(c)), c)
}

// wantRefusal checks that op fails with the given error, and writes nothing.
func wantRefusal(t *testing.T, op func(out, in []byte) error, size int, in []byte, want error) {
	t.Helper()
	untouched := bytes.Repeat([]byte{0xa5}, size)
	out := slices.Clone(untouched)
	if err := op(out, in); err != want || !bytes.Equal(out, untouched) {
		t.Errorf("got %v and %x, want %v and no output", err, out, want)
	}
}

func TestRawInputIsChecked(t *testing.T) {
	eachSize(t, func(t *testing.T, priv *PrivateKey, std *stdrsa.PrivateKey) {
		size := priv.Size()
		for _, op := range []func(out, in []byte) error{priv.public.encrypt, priv.decrypt} {
			for _, n := range []int{0, size - 1, size + 1} {
				wantRefusal(t, op, size, make([]byte, n), errInputLength)
				wantRefusal(t, op, n, make([]byte, size), errInputLength)
			}
			for _, in := range [][]byte{std.N.Bytes(), bigPlus(std.N, 1).Bytes(), bytes.Repeat([]byte{0xff}, size)} {
				wantRefusal(t, op, size, in, errInputRange)
			}
		}
	})
}

func TestFaultGivesNoOutput(t *testing.T) {
	for name, word := range map[string]func(k *material) *uint{
		"dp":      func(k *material) *uint { return &k.p.lowered[1] },
		"dq":      func(k *material) *uint { return &k.q.lowered[1] },
		"qInv":    func(k *material) *uint { return &k.qInv[1] },
		"p":       func(k *material) *uint { return &k.p.Nat()[1] },
		"q":       func(k *material) *uint { return &k.q.Nat()[1] },
		"r":       func(k *material) *uint { return &k.blinders[0].Load().r[1] },
		"r^(e-1)": func(k *material) *uint { return &k.blinders[0].Load().power[1] },
	} {
		t.Run(name, func(t *testing.T) {
			priv := testKey(t, 2048)
			k, in, out := materialOf(priv), rawInput(t, priv), make([]byte, priv.Size())
			if err := priv.decrypt(out, in); err != nil {
				t.Fatal(err)
			}
			b, damaged := k.blinders[0].Load(), word(k)
			*damaged ^= 4
			wantRefusal(t, priv.decrypt, len(out), in, errFault)
			*damaged ^= 4
			if b.left != 0 || k.blinders[0].Load() != nil {
				t.Error("the blinder outlived the fault")
			}
			if err := priv.decrypt(out, in); err != nil {
				t.Errorf("once repaired: %v", err)
			}
		})
	}
}

func TestCompositePrimeGivesNoOutput(t *testing.T) {
	primes := stdKey(t, 1024).Primes
	priv := must(NewPrivateKey(componentsFrom(new(big.Int).Mul(primes[0], primes[1]), stdKey(t, 2048).Primes[0], 65537)))
	wantRefusal(t, priv.decrypt, priv.Size(), rawInput(t, priv), errFault)
}

func TestRawOperationsDoNotAllocate(t *testing.T) {
	priv := testKey(t, 1024)
	k, buf := materialOf(priv), rawInput(t, priv)
	run := func() {
		if priv.decrypt(buf, buf) != nil || priv.public.encrypt(buf, buf) != nil {
			t.Fatal("a raw operation failed")
		}
	}
	run()
	testutil.NoAllocs(t, "the raw operations", run)
	testutil.NoAllocs(t, "renewing a blinder", func() {
		k.blinders[0].Load().left = 0
		run()
	})
}

// BenchmarkRaw shows, as "private" less "crt", what blinding and the check cost.
func BenchmarkRaw(b *testing.B) {
	for _, bits := range []int{2048, 3072, 4096} {
		c := componentsOf(stdKey(b, bits))
		priv := must(NewPrivateKey(c))
		k, buf := materialOf(priv), rawInput(b, priv)
		x := slices.Clone(priv.public.n.One())
		for _, op := range []struct {
			name string
			run  func() error
		}{
			{"private", func() error { return priv.decrypt(buf, buf) }},
			{"crt", func() error { k.expCRT(x); return nil }},
			{"public", func() error { return priv.public.encrypt(buf, buf) }},
			{"load", func() error { return errorOf(NewPrivateKey(c)) }},
		} {
			b.Run(strconv.Itoa(bits)+"/"+op.name, func(b *testing.B) {
				for b.Loop() {
					if err := op.run(); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
