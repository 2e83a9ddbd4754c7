package ct_test

import (
	"runtime"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/ct"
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
	testutil.ClearsItsStack(t, func() { dirty[[400]byte](key); ct.ScrubSmall() }, key)
	testutil.ClearsItsStack(t, func() { dirty[[900]byte](key); ct.ScrubMedium() }, key)
	testutil.ClearsItsStack(t, func() { dirty[[1900]byte](key); ct.ScrubLarge() }, key)
	testutil.ClearsItsStack(t, func() { dirty[[8000]byte](key); ct.ScrubHuge() }, key)
}
