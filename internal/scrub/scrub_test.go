package scrub_test

import (
	"runtime"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/scrub"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

//go:noinline
func dirty[Frame [400]byte | [900]byte | [1900]byte | [8000]byte](key []byte) {
	var frame Frame
	for i := range len(frame) {
		frame[i] = key[i%len(key)]
	}
	runtime.KeepAlive(&frame)
}

func TestScrub(t *testing.T) {
	key := testutil.NewRand(t).Bytes(32)
	testutil.ClearsItsStack(t, func() { dirty[[400]byte](key); scrub.Small() }, key)
	testutil.ClearsItsStack(t, func() { dirty[[900]byte](key); scrub.Medium() }, key)
	testutil.ClearsItsStack(t, func() { dirty[[1900]byte](key); scrub.Large() }, key)
	testutil.ClearsItsStack(t, func() { dirty[[8000]byte](key); scrub.Huge() }, key)
}
