package testvectors

import (
	"bytes"
	"io"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/ctcrypto/ctcrypto"
	"github.com/ctcrypto/ctcrypto/curves/ed25519"
)

func TestConcurrentUseSeesNoSelfTest(t *testing.T) {
	key, message := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)), []byte("message")
	signature, backends := ed25519.Sign(key, message), ctcrypto.Backends()

	var done atomic.Bool
	var user sync.WaitGroup
	user.Go(func() {
		for !done.Load() && !t.Failed() {
			if got := ed25519.Sign(key, message); !bytes.Equal(got, signature) {
				t.Errorf("signed %x, want %x", got, signature)
			}
			if got := ctcrypto.Backends(); !slices.Equal(got, backends) {
				t.Errorf("the code paths became %v", got)
			}
			runtime.Gosched() // nothing preempts a goroutine in WebAssembly
		}
	})
	defer user.Wait()
	defer done.Store(true)

	var runs sync.WaitGroup
	for _, f := range builtin(t) {
		if strings.HasPrefix(f.set, "ed25519") {
			runs.Go(func() {
				if counts, err := runFile(io.Discard, f); err != nil || counts.Failed > 0 || counts.Passed == 0 {
					t.Errorf("%s: %v, error %v", f.label, counts, err)
				}
			})
		}
	}
	runs.Wait()
}
