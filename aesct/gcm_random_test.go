package aesct

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"errors"
	"fmt"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

const randomOverhead = 28

func randomNonceAEADs(key []byte) (ours, std cipher.AEAD) {
	return must(NewGCMWithRandomNonce(key)), must(cipher.NewGCMWithRandomNonce(must(aes.NewCipher(key))))
}

// Each side opens what the other seals, in place and not, against guard pages.
func TestRandomNonceLengths(t *testing.T) {
	const most = buffer.Chunk + 17
	testutil.EachKernel(t, func(t *testing.T) {
		rand := testutil.NewRand(t)
		in, out := testutil.NewGuarded(t, most+randomOverhead), testutil.NewGuarded(t, most+randomOverhead)
		for _, n := range append(testutil.Lengths(1100), most) {
			ours, std := randomNonceAEADs(rand.Bytes(keySizes[n%3]))
			plain, aad := rand.Bytes(n), rand.Bytes(rand.IntN(40))
			sealed := std.Seal(nil, nil, plain, aad)
			opens := func(what string, a cipher.AEAD, dst, sealed []byte) {
				if got, err := a.Open(dst, nil, sealed, aad); err != nil || !bytes.Equal(got, plain) {
					t.Fatalf("%s of %d bytes is wrong (error: %v)", what, n, err)
				}
			}
			for _, place := range testutil.Placements {
				opens("Seal", std, nil, ours.Seal(place(out, sealed)[:0], nil, place(in, plain), aad))
				opens("Open", ours, place(out, make([]byte, n))[:0], place(in, sealed))

				buf := place(in, sealed)
				opens("Open in place", ours, buf[:0:n], buf)
				if !bytes.Equal(buf[n:], sealed[n:]) {
					t.Fatalf("Open in place of %d bytes writes past its output", n)
				}
				opens("Seal in place", std, nil, ours.Seal(buf[:0], nil, buf[:n], aad))
			}
		}
	}, backend.AESGCM)
}

// Wherever the output lies beside the input and the additional data, a call
// panics if Go's does, and is otherwise right.
func TestRandomNonceOverlaps(t *testing.T) {
	rand := testutil.NewRand(t)
	ours, std := randomNonceAEADs(rand.Bytes(16))
	for _, n := range []int{0, 1, 11, 12, 13, 40} {
		plain, aad := rand.Bytes(n), rand.Bytes(5)
		sealed := std.Seal(nil, nil, plain, aad)
		for start := range 280 {
			outcome := func(a cipher.AEAD, seal bool) (result string) {
				buf := make([]byte, 400)
				input := sealed
				if seal {
					input = plain
				}
				input, aad := append(buf[80:80], input...), append(buf[240:240], aad...)
				before := bytes.Clone(buf)
				defer func() {
					if recover() != nil {
						result = fmt.Sprint("a panic, with the buffer intact: ", bytes.Equal(buf, before))
					}
				}()
				if !seal {
					return fmt.Sprint(a.Open(buf[:start], nil, input, aad))
				}
				got := a.Seal(buf[:start], nil, input, aad)
				return fmt.Sprint(std.Open(got[:start:start], nil, got[start:], aad))
			}
			for _, seal := range []bool{true, false} {
				if got, want := outcome(ours, seal), outcome(std, seal); got != want {
					t.Fatalf("%d bytes, output at %d, seal %v: got %s, want %s", n, start, seal, got, want)
				}
			}
		}
	}
}

func TestRandomNonceForgery(t *testing.T) {
	rand := testutil.NewRand(t)
	ours, _ := randomNonceAEADs(rand.Bytes(16))
	for _, n := range []int{0, 5, 100} {
		sealed := ours.Seal(nil, nil, rand.Bytes(n), nil)
		for i := range sealed {
			forged := bytes.Clone(sealed)
			forged[i] ^= 1 << (i % 8)
			for _, dst := range [][]byte{rand.Bytes(n), forged} {
				if got, err := ours.Open(dst[:0], nil, forged, nil); got != nil || err == nil || !bytes.Equal(dst[:n], make([]byte, n)) {
					t.Fatalf("%d bytes, with byte %d changed: Open gives %v and leaves %x", n, i, err, dst[:n])
				}
			}
			if got, err := ours.Open(nil, nil, sealed[:i], nil); got != nil || err == nil {
				t.Fatalf("Open accepts %d bytes of %d", i, len(sealed))
			}
		}
	}
}

func TestRandomNonceConventions(t *testing.T) {
	rand := testutil.NewRand(t)
	ours, std := randomNonceAEADs(rand.Bytes(16))
	if ours.NonceSize() != std.NonceSize() || ours.Overhead() != std.Overhead() {
		t.Errorf("the sizes are %d and %d", ours.NonceSize(), ours.Overhead())
	}
	if a, err := NewGCMWithRandomNonce(make([]byte, 17)); a != nil || !errors.Is(err, KeySizeError(17)) {
		t.Errorf("a key of 17 bytes gives %v, %v", a, err)
	}
	plain, out := rand.Bytes(50), make([]byte, 0, 100)
	sealed := ours.Seal(nil, nil, plain, nil)
	if bytes.Equal(sealed[:gcmNonceSize], ours.Seal(nil, nil, plain, nil)[:gcmNonceSize]) {
		t.Error("the nonce repeats")
	}
	testutil.MustPanic(t, "non-empty nonce", func() { ours.Seal(nil, sealed[:gcmNonceSize], plain, nil) })
	testutil.MustPanic(t, "non-empty nonce", func() { ours.Open(nil, sealed[:1], sealed, nil) })
	testutil.NoAllocs(t, "Open", func() { ours.Open(out, nil, sealed, nil) })
	testutil.KeyPrintsNoSecret(t, ours, must(NewGCMWithRandomNonce(rand.Bytes(16))))
}
