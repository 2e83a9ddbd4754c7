package aesct

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/backend/trial"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// A sivMessage is a message with the oracle's answer.
type sivMessage struct{ key, nonce, plain, aad, sealed []byte }

func newSIVMessage(key, nonce, plain, aad []byte) sivMessage {
	return sivMessage{key, nonce, plain, aad, sivOracle(key).Seal(nil, nonce, plain, aad)}
}

func (m sivMessage) check(t *testing.T) {
	t.Helper()
	g := must(NewGCMSIV(m.key))
	opened, err := g.Open(nil, m.nonce, m.sealed, m.aad)
	if !bytes.Equal(g.Seal(nil, m.nonce, m.plain, m.aad), m.sealed) || err != nil || !bytes.Equal(opened, m.plain) {
		t.Fatalf("wrong for a key of %d bytes, text of %d, additional data of %d and the tag %x (error: %v)",
			len(m.key), len(m.plain), len(m.aad), m.sealed[len(m.plain):], err)
	}
}

func TestGCMSIV(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		for _, size := range []int{16, 32} {
			if size == 32 && testing.Short() {
				return // TestGCMSIVBlockCounts has this key size.
			}
			t.Run(fmt.Sprint("AES-", 8*size), func(t *testing.T) {
				key := testutil.NewRand(t).Bytes(size)
				testutil.AEAD(t, must(NewGCMSIV(key)), sivOracle(key))
			})
		}
	}, backend.AESGCMSIV)
}

// A message gets only as many powers of H as it has blocks, and 36 at most. The
// kernels of AES and POLYVAL add the settings in which the reference mode runs
// over one of them.
func TestGCMSIVBlockCounts(t *testing.T) {
	rand := testutil.NewRand(t)
	blocks := func(n int) []byte { return rand.Bytes(max(0, n*BlockSize-rand.IntN(2)*rand.IntN(BlockSize))) }
	var messages []sivMessage
	for total := range 40 {
		for text := range total + 1 {
			if !testing.Short() || text <= 1 || text >= total-1 {
				messages = append(messages, newSIVMessage(rand.Bytes(16<<rand.IntN(2)), rand.Bytes(12), blocks(text), blocks(total-text)))
			}
		}
	}
	messages = append(messages, newSIVMessage(rand.Bytes(16), rand.Bytes(12), rand.Bytes(127), rand.Bytes(127))) // arm64's longest run
	testutil.EachKernel(t, func(t *testing.T) {
		for _, m := range messages {
			m.check(t)
		}
		g, m := must(NewGCMSIV(messages[0].key)), messages[0]
		testutil.NoAllocs(t, "Open", func() { g.Open(nil, m.nonce, m.sealed, m.aad) })
		if got, want := g.(*gcmSIV).kernel, backend.AESGCMSIV.Select(); got != want {
			t.Errorf("the kernel in use is %v, want %v", got, want)
		}
	}, backend.AESGCMSIV, backend.AES, backend.POLYVAL)
}

func TestGCMSIVCounterWraps(t *testing.T) {
	rand := testutil.NewRand(t)
	var messages []sivMessage
	// add makes the counter zero at the given block of the text.
	add := func(block, size int) {
		key, nonce, plain := rand.Bytes(16<<(block%2)), rand.Bytes(12), rand.Bytes(size)
		m := newSIVMessage(key, nonce, plain, sivOracle(key).aadForCounter(nonce, plain, -uint32(block)))
		if binary.LittleEndian.Uint32(m.sealed[size:])+uint32(block) != 0 {
			t.Fatalf("the counter does not wrap at block %d", block)
		}
		messages = append(messages, m)
	}
	for block := range 3 * 32 { // two of the widest strides, and a tail
		add(block, max(3*512-1, (block+1)*BlockSize))
		add(block, (block+1)*BlockSize)
	}
	for _, block := range []int{5, buffer.Chunk / BlockSize, buffer.Chunk/BlockSize + 1} {
		add(block, buffer.Chunk+100)
	}
	testutil.EachKernel(t, func(t *testing.T) {
		for _, m := range messages {
			m.check(t)
		}
	}, backend.AESGCMSIV)
}

func TestGCMSIVBadKeySize(t *testing.T) {
	for _, n := range []int{0, 15, 17, 24, 31, 33, 64} {
		g, err := NewGCMSIV(make([]byte, n))
		if g != nil || err == nil || !strings.Contains(err.Error(), fmt.Sprintf("size %d, want 16 or 32", n)) {
			t.Errorf("a key of %d bytes gives %v, %v", n, g, err)
		}
	}
}

func TestGCMSIVPrintsNoSecret(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		rand := testutil.NewRand(t)
		testutil.KeyPrintsNoSecret(t, must(NewGCMSIV(rand.Bytes(32))), must(NewGCMSIV(rand.Bytes(32))))
	}, backend.AESGCMSIV)
}

func BenchmarkGCMSIV(b *testing.B) {
	for range trial.Each(backend.AESGCMSIV) {
		benchmarkAEAD(b, backend.AESGCMSIV.Selected().Tier(), NewGCMSIV)
	}
}
