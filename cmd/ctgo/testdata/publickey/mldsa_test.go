//go:build go1.27

package main

import (
	"crypto"
	"crypto/mldsa"
	"fmt"
)

func init() {
	later = append(later, func() {
		for _, set := range []mldsa.Parameters{mldsa.MLDSA44(), mldsa.MLDSA65(), mldsa.MLDSA87()} {
			key := must(mldsa.GenerateKey(set))
			public := must(mldsa.NewPublicKey(set, key.PublicKey().Bytes()))
			fmt.Println(*public == *key.PublicKey(), public.Parameters(), key.Equal(new(mldsa.PrivateKey)))
			sig := must(key.Sign(nil, nil, nil))
			show(sig, nil)
			show(key.Sign(nil, fill(1, 64), crypto.MLDSAMu))
			long := &mldsa.Options{Context: string(fill(1, 256))}
			for _, s := range [][]byte{sig, nil, fill(0, len(sig)), fill(255, len(sig))} {
				fmt.Println(mldsa.Verify(public, nil, s, nil), mldsa.Verify(public, nil, s, long))
			}
			refusal(key.SignDeterministic(nil, long))
			defer func() { refusal(key.Sign(nil, nil, long)) }() // last, since Go draws before it refuses
			refusal(key.SignDeterministic(nil, crypto.MLDSAMu))
			refusal(mldsa.NewPrivateKey(set, nil))
			refusal(mldsa.NewPublicKey(set, nil))
		}
	})
}
