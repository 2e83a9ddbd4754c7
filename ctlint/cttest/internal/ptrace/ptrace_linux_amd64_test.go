package ptrace

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha512"
	"errors"
	"math"
	"math/big"
	"runtime"
	"strings"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/ctcrypto/ctcrypto/ctlint/cttest/internal/ptrace/testdata/access"
	"github.com/ctcrypto/ctcrypto/ctlint/cttest/internal/trace"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func unlimited(int) int { return math.MaxInt }

// run traces an operation under the secrets 0 and 3.
func run(t testing.TB, limit func(run int) int, operation func(x uint64)) trace.Result {
	t.Helper()
	if testutil.Emulated() || trace.Sanitizer() != "" {
		t.Skip("needs a plain build on a real processor")
	}
	job := trace.NewJob([][]byte{{0}, {3}}, func(secret []byte) func() {
		return func() { operation(uint64(secret[0])) }
	})
	job.Warm()
	result, err := compare(job, limit)
	if _, ok := errors.AsType[trace.Unavailable](err); ok {
		testutil.Skip(t, err.Error())
	} else if err != nil {
		t.Fatal(err)
	}
	return result
}

var buffer access.Buffer

func TestEveryKindOfAccessIsSeen(t *testing.T) {
	p, avx2, avx512 := uint64(uintptr(unsafe.Pointer(&buffer))), cpu.X86.HasAVX2, cpu.X86.HasAVX512BW
	for name, c := range map[string]struct {
		f    func(*access.Buffer, uint64)
		runs bool
		want uint64 // the event's address for x = 3, or 0 for any
	}{
		"Base":          {access.Base, true, p + 10},
		"Index":         {access.Index, true, p + 40},
		"Store":         {access.Store, true, p + 3},
		"Prefetch":      {access.Prefetch, true, p + 3},
		"Stack":         {access.Stack, true, 0},
		"AfterMultiply": {access.AfterMultiply, true, p + 3},
		"AfterExchange": {access.AfterExchange, true, p + 3},
		"RepeatCount":   {access.RepeatCount, true, 3},
		"RepeatSource":  {access.RepeatSource, true, p + 3},
		"BitOffset":     {access.BitOffset, true, 3 << 6},
		"Translate":     {access.Translate, true, 3},
		"ByteMask":      {access.ByteMask, true, 0x80},
		"Carry":         {access.Carry, cpu.X86.HasADX, p + 40},
		"VectorMask":    {access.VectorMask, avx2, 1 << 63},
		"Gather":        {access.Gather, avx2, 3},
		"Compressed":    {access.Compressed, avx512, p + 152},
		"Mask":          {access.Mask, avx512, 3},
		"GatherLow":     {access.GatherLow, avx512, 3},
		"ScatterHigh":   {access.ScatterHigh, avx512, 3},
	} {
		t.Run(name, func(t *testing.T) {
			if !c.runs {
				t.Skip("the processor lacks the instruction")
			}
			d := run(t, unlimited, func(x uint64) { c.f(&buffer, x) }).Difference
			if d == nil {
				t.Fatal("the traces are equal")
			}
			function := runtime.FuncForPC(uintptr(d.Got.PC)).Name()
			if d.Run != 2 || d.Want.PC != d.Got.PC || !strings.HasSuffix(function, "."+name) || c.want != 0 && d.Got.Address != c.want {
				t.Errorf("run %d: %v\nwant an access to %#x in run 2", d.Run, d, c.want)
			}
		})
	}
}

func TestSecretOperandsAreNotAccesses(t *testing.T) {
	d := run(t, unlimited, func(x uint64) {
		access.Arithmetic(&buffer, x)
		if cpu.X86.HasAVX512BW {
			access.Blend(&buffer, x)
		}
	}).Difference
	if d != nil {
		t.Error(d)
	}
}

func TestClockIsNotTraced(t *testing.T) {
	result := run(t, unlimited, func(uint64) {
		for range 15 {
			_ = time.Since(time.Now())
		}
	})
	if result.Difference != nil {
		t.Error(result.Difference)
	}
}

// mixture runs compiled code, the allocator, and scalar and vector assembly.
func mixture() func(uint64) {
	message := make([]byte, 200)
	n := new(big.Int).Lsh(big.NewInt(12345), 700)
	return func(uint64) {
		key := sha512.Sum512(message)
		block, _ := aes.NewCipher(key[:32])
		gcm, _ := cipher.NewGCM(block)
		gcm.Seal(nil, key[:12], message, nil)
		new(big.Int).Mul(n, n)
	}
}

func TestBlocksMatchSingleInstructions(t *testing.T) {
	result := run(t, func(run int) int { return []int{math.MaxInt, 1, 5}[run] }, mixture())
	if result.Difference != nil || result.Events < 5000 {
		t.Errorf("after %d events: %v", result.Events, result.Difference)
	}
}

func TestUnknownInstructionIsAnError(t *testing.T) {
	for _, code := range []string{"", "\x06", "\x66\x0f\x38\xff\xc0", "\x62\xf7\x7c\x48\xff\xc0"} {
		if _, err := decode([]byte(code), 0); err == nil {
			t.Errorf("decoded % x", code)
		}
	}
}

// BenchmarkTrace counts the events of all three runs.
func BenchmarkTrace(b *testing.B) {
	operation, events := mixture(), 0
	for b.Loop() {
		events += 3 * run(b, unlimited, func(x uint64) {
			for range 10 {
				operation(x)
			}
		}).Events
	}
	b.ReportMetric(float64(events)/b.Elapsed().Seconds(), "events/s")
}
