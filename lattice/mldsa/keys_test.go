package mldsa

import (
	"bytes"
	"crypto/sha3"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/lattice/dsa"
	"github.com/ctcrypto/ctcrypto/internal/secret"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func TestParameters(t *testing.T) {
	for params, want := range map[Parameters]string{
		MLDSA44(): fmt.Sprint("ML-DSA-44", MLDSA44PublicKeySize, MLDSA44SignatureSize),
		MLDSA65(): fmt.Sprint("ML-DSA-65", MLDSA65PublicKeySize, MLDSA65SignatureSize),
		MLDSA87(): fmt.Sprint("ML-DSA-87", MLDSA87PublicKeySize, MLDSA87SignatureSize),
		{}:        "uninitialised ML-DSA parameters0 0",
	} {
		if got := fmt.Sprint(params.String(), params.PublicKeySize(), params.SignatureSize()); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	wantError(t, errorOf(GenerateKey(Parameters{})), "parameters")
	wantError(t, errorOf(NewPrivateKey(Parameters{}, make([]byte, 32))), "parameters")
	wantError(t, errorOf(NewPublicKey(Parameters{}, nil)), "parameters")
}

func TestKeys(t *testing.T) {
	eachSet(t, func(t *testing.T, params Parameters) {
		key, stranger := must(GenerateKey(params)), must(GenerateKey(params))
		seed, encoding := key.Bytes(), key.PublicKey().Bytes()
		again, public := must(NewPrivateKey(params, seed)), must(NewPublicKey(params, encoding))
		sibling := must(NewPrivateKey(sets[(slices.Index(sets, params)+1)%3], seed))
		clear(seed) // none of these is the keys' own
		clear(encoding)
		if !key.Equal(again) || !public.Equal(key.Public()) || !public.Equal(again.Public()) || public.Parameters() != params {
			t.Error("a key's bytes give another key")
		}
		for _, other := range []*PrivateKey{stranger, sibling, {}, nil} {
			if key.Equal(other) || other.Equal(key) || public.Equal(other.Public()) || other.PublicKey().Equal(public) {
				t.Error("different keys are equal")
			}
		}
		for _, extra := range []int{-32, -1, 1} {
			wantError(t, errorOf(NewPrivateKey(params, make([]byte, 32+extra))), "seed length")
			wantError(t, errorOf(NewPublicKey(params, make([]byte, len(encoding)+extra))), "public key length")
		}
	})
}

func TestUnusableKeys(t *testing.T) {
	key := newKey(t, MLDSA44())
	sig, wiped := must(key.Sign(nil, nil, nil)), *key
	inside := must(key.acquire())
	key.held.Release()
	key.Wipe()
	if *inside != (expandedKey{}) || Verify(key.PublicKey(), nil, sig, nil) != nil {
		t.Error("Wipe left a secret, or harmed the public key")
	}
	for key, cause := range map[*PrivateKey]string{&wiped: "wiped", {}: "uninitialised", nil: "uninitialised"} {
		wantError(t, errorOf(key.Sign(nil, nil, nil)), cause)
		wantError(t, errorOf(key.SignDeterministic(nil, nil)), cause)
		if key.Wipe(); key.Bytes() != nil || key.Equal(key) || (key.Public() != nil) != (cause == "wiped") {
			t.Errorf("a key that is %s has a seed, equals itself or has the wrong public half", cause)
		}
	}
	for _, public := range []*PublicKey{{}, nil} {
		wantError(t, Verify(public, nil, sig, nil), "uninitialised")
		if public.Bytes() != nil || public.Equal(public) || public.Parameters() != (Parameters{}) {
			t.Error("the zero public key is not empty")
		}
	}
}

// Each signature is whole, or refused, while one goroutine wipes the key.
func TestConcurrentUse(t *testing.T) {
	key := newKey(t, MLDSA65())
	want := must(key.SignDeterministic(nil, nil))
	var group sync.WaitGroup
	for i := range 4 {
		group.Go(func() {
			for range 8 {
				sig, err := key.SignDeterministic(nil, nil)
				if !errors.Is(err, secret.ErrWiped) && !bytes.Equal(sig, want) || Verify(key.PublicKey(), nil, want, nil) != nil {
					t.Errorf("a wrong signature or verdict, with error %v", err)
				}
			}
			if i == 0 {
				key.Wipe()
			}
		})
	}
	group.Wait()
}

func TestKeyPrintsNoSecret(t *testing.T) {
	a, b := newKey(t, MLDSA44()), must(NewPrivateKey(MLDSA44(), make([]byte, 32)))
	b.public = a.public
	testutil.KeyPrintsNoSecret(t, a, b)
	testutil.KeyPrintsNoSecret(t, *a, *b)
}

func TestEncodersGetAnError(t *testing.T) {
	private := newKey(t, MLDSA44())
	for _, key := range []any{private, private.PublicKey()} {
		if _, err := json.Marshal(reflect.ValueOf(key).Elem().Interface()); !strings.Contains(fmt.Sprint(err), "keys.Marshal") {
			t.Errorf("encoding a %T: %v", key, err)
		}
		if err := json.Unmarshal([]byte("{}"), key); !strings.Contains(fmt.Sprint(err), "keys.Parse") {
			t.Errorf("decoding a %T: %v", key, err)
		}
	}
}

// operations returns all that uses a private key, and its secrets: the seed, ρ′, K, rnd, ρ″,
// the start of the first mask's stream, and the start of the transform of s₁.
func operations(t *testing.T, params Parameters) (ops map[string]func(), secrets [][]byte) {
	rand := testutil.NewRand(t)
	seed, rnd := rand.Bytes(32), rand.Bytes(32)
	key := must(NewPrivateKey(params, seed))
	kl := map[Parameters][]byte{MLDSA44(): {4, 4}, MLDSA65(): {6, 5}, MLDSA87(): {8, 7}}[params]
	seeds := sha3.SumSHAKE256(slices.Concat(seed, kl), 128)
	maskSeed := sha3.SumSHAKE256(slices.Concat(seeds[96:], rnd, muOf(key.PublicKey(), "", nil)), 64)
	var s1 []byte
	for i, f := 0, reflect.ValueOf(must(key.acquire())).Elem().FieldByName("s1").Index(0); i < 16; i++ {
		s1 = binary.NativeEndian.AppendUint32(s1, uint32(f.Index(i).Uint()))
	}
	key.held.Release()
	return map[string]func(){
		"GenerateKey":   func() { must(GenerateKey(params)).Wipe() },
		"NewPrivateKey": func() { must(NewPrivateKey(params, seed)).Equal(key) },
		"LongKey":       func() { dsa.LongKey(params.set, (*[32]byte)(seed)) },
		"Sign":          func() { must(key.Sign(bytes.NewReader(rnd), nil, nil)) },
	}, [][]byte{seed, seeds[32:], rnd, maskSeed, sha3.SumSHAKE256(slices.Concat(maskSeed, []byte{0, 0}), 64), s1}
}

func TestStackIsCleared(t *testing.T) {
	eachSetAndKernel(t, func(t *testing.T, params Parameters) {
		ops, secrets := operations(t, params)
		for name, op := range ops {
			t.Run(name, func(t *testing.T) { testutil.ClearsItsStack(t, op, secrets...) })
		}
	})
}

func TestNoKeyInDumps(t *testing.T) {
	ops, secrets := operations(t, MLDSA65())
	for name, op := range ops {
		t.Run(name, func(t *testing.T) { testutil.NoSecretInDumps(t, op, secrets...) })
	}
}
