package cttest_test

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/ctlint/cttest"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// A recorder keeps the failures of a check from failing the test.
type recorder struct {
	testing.TB
	failure string
}

type stopped struct{}

func (r *recorder) Errorf(format string, args ...any) { r.failure += fmt.Sprintf(format, args...) }
func (r *recorder) Fatal(args ...any)                 { r.Fatalf("%s", fmt.Sprint(args...)) }
func (r *recorder) Skipf(format string, args ...any) {
	if runtime.GOOS != "linux" || strings.Contains(fmt.Sprint(args...), "-race") {
		r.TB.Skipf(format, args...)
	}
	testutil.Skip(r.TB, fmt.Sprintf(format, args...))
}

func (r *recorder) Fatalf(format string, args ...any) {
	r.Errorf(format, args...)
	panic(stopped{})
}

// mustReport requires that check fail with a message that matches pattern.
func mustReport(t *testing.T, pattern string, check func(t testing.TB)) {
	t.Helper()
	r := &recorder{TB: t}
	func() {
		defer func() {
			if p := recover(); p != nil && p != (stopped{}) {
				panic(p)
			}
		}()
		check(r)
	}()
	if !regexp.MustCompile("(?s)" + pattern).MatchString(r.failure) {
		t.Errorf("got failure %q, want a match for %q", r.failure, pattern)
	}
}

func mustLeak(t *testing.T, pattern string, operation func(secret []byte)) {
	t.Helper()
	mustReport(t, pattern, func(t testing.TB) { cttest.Check(t, 16, whole(operation)) })
}

// whole traces all of an operation.
func whole(operation func(secret []byte)) func([]byte) func() {
	return func(secret []byte) func() { return func() { operation(secret) } }
}

// marked returns the position of the line of this file that ends in a comment.
func marked(t *testing.T, comment string) string {
	source, err := os.ReadFile("cttest_test.go")
	before, _, found := strings.Cut(string(source), "// "+comment+"\n")
	if !found {
		t.Fatalf("no line is marked %q (error: %v)", comment, err)
	}
	return fmt.Sprintf(`\S*cttest_test.go:%d `, strings.Count(before, "\n")+1)
}

var (
	sbox  [256]byte
	guess [16]byte
	out   byte
	same  bool
	kept  map[string][]byte
)

func substitute(b byte) byte {
	return sbox[b] // the lookup
}

func TestTableIsFound(t *testing.T) {
	mustLeak(t, "memory access differs at "+marked(t, "the lookup")+".*"+`secrets 0 \(all zeros\) and 1 \(all ones\)$`,
		func(secret []byte) { out = substitute(secret[3]) })
}

func TestEarlyExitIsFound(t *testing.T) {
	mustLeak(t, "branch differs at "+marked(t, "the exit"), func(secret []byte) {
		for i, b := range secret {
			if b != guess[i] { // the exit
				return
			}
			out++
		}
	})
}

func TestBytesEqualIsFound(t *testing.T) {
	var other [128]byte
	mustReport(t, "differs at .*equal.*reached from .*"+marked(t, "the call"), func(t testing.TB) {
		cttest.Check(t, len(other), whole(func(secret []byte) {
			same = bytes.Equal(secret, other[:]) // the call
		}))
	})
}

func TestOnlyTheLastSecretLeaks(t *testing.T) {
	mustReport(t, `secrets 0 and 2$`, func(t testing.TB) {
		cttest.CheckSecrets(t, [][]byte{{1}, {2}, {0x80}}, whole(func(secret []byte) { out = sbox[secret[0]>>7] }))
	})
}

func TestConstantTimeCodePasses(t *testing.T) {
	for name, operation := range map[string]func([]byte){
		"compare": func(secret []byte) { out = byte(subtle.ConstantTimeCompare(secret, guess[:])) },
		"hash":    func(secret []byte) { out = sha256.Sum256(secret)[0] },
		"allocate": func(secret []byte) {
			kept = map[string][]byte{"key": bytes.Clone(secret), "buffer": make([]byte, 2000)}
		},
	} {
		t.Run(name, func(t *testing.T) { cttest.Check(t, 16, whole(operation)) })
	}
}

func TestPreparationIsNotTraced(t *testing.T) {
	cttest.Check(t, 16, func(secret []byte) func() {
		key := bytes.Clone(secret)
		for range secret[0] {
			out += sbox[secret[1]]
		}
		return func() { out = key[0] ^ key[1] }
	})
}

func TestUnevenPreparationIsNamed(t *testing.T) {
	mustReport(t, "prepare allocates differently", func(t testing.TB) {
		cttest.Check(t, 1, func(secret []byte) func() {
			key := make([]byte, 64+int(secret[0]))
			return func() { out = key[0] }
		})
	})
}

func TestControlFindsOtherCauses(t *testing.T) {
	mustLeak(t, "the control failed", func([]byte) { out = sbox[byte(os.Getpid())] })
}

func TestEmptyTraceFails(t *testing.T) {
	mustReport(t, "the trace is empty", func(t testing.TB) {
		cttest.Check(t, 1, func([]byte) func() { return func() {} })
	})
}

func TestParallelChecks(t *testing.T) {
	for i := range 4 {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			var sum byte
			cttest.Check(t, 1, whole(func(secret []byte) { sum += secret[0] }))
		})
	}
}

func TestMisuseIsNamed(t *testing.T) {
	nothing := whole(func([]byte) {})
	for pattern, check := range map[string]func(testing.TB){
		"at least 1":            func(t testing.TB) { cttest.Check(t, 0, nothing) },
		"two different":         func(t testing.TB) { cttest.CheckSecrets(t, nil, nothing) },
		"two different secrets": func(t testing.TB) { cttest.CheckSecrets(t, [][]byte{{1}, {1}}, nothing) },
		"prepare is nil":        func(t testing.TB) { cttest.Check(t, 1, nil) },
		"no function":           func(t testing.TB) { cttest.Check(t, 1, func([]byte) func() { return nil }) },
	} {
		mustReport(t, pattern, check)
	}
}

func TestSchedulingIsRefused(t *testing.T) {
	if runtime.GOARCH != "amd64" && runtime.GOARCH != "386" || testutil.Emulated() {
		t.Skip("only the single-stepper names the cause")
	}
	mustLeak(t, "starts a goroutine", func([]byte) { go func() {}() })
	mustLeak(t, "calls the scheduler", func([]byte) { runtime.Gosched() })
}

// The fork blocks. Starting a goroutine there could wait for ever, for a lock of the
// scheduler that another thread held at the fork.
func TestCrashOfAForkIsNamed(t *testing.T) {
	parent := os.Getpid()
	mustReport(t, "the fork (exited early|ended)", func(t testing.TB) {
		cttest.Check(t, 1, func(secret []byte) func() {
			if os.Getpid() != parent {
				<-make(chan struct{})
			}
			return func() { out = secret[0] }
		})
	})
}

// TestStandardLibraryLeaks runs itself again under purego, where Go's AES
// and GHASH use tables.
func TestStandardLibraryLeaks(t *testing.T) {
	if !purego {
		testutil.Full(t)
		output, err := exec.Command(testutil.Program(t, "go"), "test", "-vet=off", "-tags=purego", "-v", "-run=^"+t.Name()+"$").CombinedOutput()
		if err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		if !bytes.Contains(output, []byte("--- PASS")) {
			t.Skipf("%s", output)
		}
		return
	}
	block, _ := aes.NewCipher(guess[:])
	mustLeak(t, "memory access differs at .*aes_generic.go", func(secret []byte) { block.Encrypt(secret, secret) })

	// The key and the nonce are fixed, so only GHASH sees the secret.
	gcm, _ := cipher.NewGCM(block)
	tag := make([]byte, 0, gcm.Overhead())
	mustLeak(t, "memory access differs at .*ghash.go", func(secret []byte) { gcm.Seal(tag, guess[:12], nil, secret) })
}
