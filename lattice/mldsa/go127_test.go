//go:build go1.27

package mldsa

import (
	"bytes"
	"crypto"
	std "crypto/mldsa"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func TestAgainstGo(t *testing.T) {
	if MLDSAMu != crypto.MLDSAMu {
		t.Errorf("MLDSAMu is %d, and Go's %d", MLDSAMu, crypto.MLDSAMu)
	}
	eachSetAndKernel(t, func(t *testing.T, params Parameters) {
		rand := testutil.NewRand(t)
		stdParams := map[Parameters]std.Parameters{MLDSA44(): std.MLDSA44(), MLDSA65(): std.MLDSA65(), MLDSA87(): std.MLDSA87()}[params]
		for i := range 20 {
			seed, message, context := rand.Bytes(32), rand.Bytes(17*i), contexts[i%len(contexts)]
			ours, theirs := must(NewPrivateKey(params, seed)), must(std.NewPrivateKey(stdParams, seed))
			if !bytes.Equal(ours.PublicKey().Bytes(), theirs.PublicKey().Bytes()) {
				t.Fatalf("the seed %x gives another public key", seed)
			}
			opts, stdOpts := &Options{Context: context}, &std.Options{Context: context}
			want := must(theirs.SignDeterministic(message, stdOpts))
			for name, got := range map[string][]byte{
				"our options":  must(ours.SignDeterministic(message, opts)),
				"Go's options": must(ours.SignDeterministic(message, stdOpts)),
				"μ":            must(ours.SignDeterministic(muOf(ours.PublicKey(), context, message), crypto.MLDSAMu)),
			} {
				if !bytes.Equal(got, want) {
					t.Errorf("with %s, the seed %x gives another signature", name, seed)
				}
			}
			if err := std.Verify(theirs.PublicKey(), message, must(ours.Sign(rand, message, opts)), stdOpts); err != nil {
				t.Errorf("Go refuses ours: %v", err)
			}
			if err := Verify(ours.PublicKey(), message, must(theirs.Sign(nil, message, stdOpts)), opts); err != nil {
				t.Errorf("we refuse Go's: %v", err)
			}
		}
	})
}

func TestGoOptions(t *testing.T) {
	key := newKey(t, MLDSA44())
	if err := Verify(key.PublicKey(), nil, must(key.Sign(nil, nil, (*std.Options)(nil))), nil); err != nil {
		t.Errorf("with nil options: %v", err)
	}
	wantError(t, errorOf(key.Sign(nil, nil, &std.Options{Context: strings.Repeat("a", 256)})), "context length 256")
}
