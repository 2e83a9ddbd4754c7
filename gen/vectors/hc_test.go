package main

import (
	"bytes"
	"crypto/cipher"
	"testing"

	"github.com/ctcrypto/ctcrypto/estream/hc"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/backend/trial"
)

// BenchmarkCost sets each of HC's kernels beside code that indexes the tables.
func BenchmarkCost(b *testing.B) {
	key, buf := bytes.Repeat([]byte{7}, 32), make([]byte, 16384)
	run := func(name string, create func() (cipher.Stream, error)) {
		c, err := create()
		if err != nil {
			b.Fatal(err)
		}
		b.Run(name+"/16384", func(b *testing.B) {
			b.SetBytes(int64(len(buf)))
			for b.Loop() {
				c.XORKeyStream(buf, buf)
			}
		})
		b.Run(name+"/setup", func(b *testing.B) {
			for b.Loop() {
				create()
			}
		})
	}
	run("HC-128/indexing", func() (cipher.Stream, error) { return newHC128(key[:16], key[:16]), nil })
	run("HC-256/indexing", func() (cipher.Stream, error) { return newHC256(key, key), nil })
	for name := range trial.Each(backend.HC) {
		run("HC-128/"+name, func() (cipher.Stream, error) { return hc.New128(key[:16], key[:16]) })
		run("HC-256/"+name, func() (cipher.Stream, error) { return hc.New256(key, key) })
	}
}
