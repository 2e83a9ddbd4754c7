package speed

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func BenchmarkRows(b *testing.B) {
	for _, row := range Rows() {
		bench := func(name string, s side) {
			b.Run(row.Name+"/"+name, func(b *testing.B) {
				run := s()
				b.SetBytes(int64(row.Bytes))
				b.ReportAllocs()
				b.ResetTimer()
				run(b.N)
			})
		}
		bench("ours", row.ours)
		if row.std != nil {
			bench("Go", row.std)
		}
	}
}

// selections notes the primitives that choose a kernel, and gives each its best.
type selections struct{ sync.Map }

func (s *selections) Select(p *backend.Primitive) backend.Kernel {
	s.Store(p, true)
	return p.Best(cpu.Enabled())
}

// A loop panics if its operation fails, and Go's side of an Open row opens
// what ours has sealed. Some row must reach each primitive that has a kernel here.
func TestRowsRun(t *testing.T) {
	var reached selections
	var trial backend.Trial = &reached
	defer backend.BeginTrial(&trial)()
	var names []string
	for _, row := range Rows() {
		if slices.Contains(names, row.Name) || strings.ContainsAny(row.Name, " \t") {
			t.Errorf("the name %q is taken, or has a space", row.Name)
		}
		names = append(names, row.Name)
		row.ours()(2)
		if row.std != nil {
			row.std()(2)
		}
	}
	for _, p := range backend.All() {
		if _, ok := reached.Load(p); !ok && p.Best(cpu.Enabled()) != backend.Reference {
			t.Errorf("%s has no speed row", p.Name)
		}
	}
	for _, cipher := range []string{"AES-128-GCM", "AES-256-GCM", "ChaCha20-Poly1305"} {
		for _, suffix := range []string{"/64", "/1350", "/16384", "-open/64", "-open/16384", "-key"} {
			if !slices.Contains(names, cipher+suffix) {
				t.Errorf("no row %s", cipher+suffix)
			}
		}
	}
}

func TestAlternateKeepsEachBest(t *testing.T) {
	var order string
	replay := func(name string, times ...float64) timer {
		return func() (ns float64, err error) {
			if len(times) == 0 {
				return 0, errors.New("no more")
			}
			order += name
			ns, times = times[0], times[1:]
			return ns, nil
		}
	}
	var a, b float64
	turns := []turn{{&a, replay("a", 5, 3, 4)}, {&b, replay("b", 7, 9, 8)}}
	if err := alternate(turns, 3); err != nil || a != 3 || b != 7 || order != "ababab" {
		t.Errorf("got %v and %v in the order %s, error %v", a, b, order, err)
	}
	if alternate(turns, 1) == nil {
		t.Error("a failed slice gave no error")
	}
}

func TestCalibrate(t *testing.T) {
	const slice = 3 * time.Millisecond
	for _, cost := range []time.Duration{7, 1000, 2 * time.Millisecond, time.Second} {
		var last time.Duration
		timer := calibrate(nil, slice, func(_ loop, n int) time.Duration {
			last = cost * time.Duration(n)
			return last.Truncate(time.Microsecond)
		})
		for range 3 {
			ns, _ := timer()
			if ratio := ns / float64(cost); ratio < 0.999 || ratio > 1 || last < slice/2 || last > max(2*slice, cost) {
				t.Errorf("an operation of %v measured %v ns, in a slice of %v", cost, ns, last)
			}
		}
	}
}

func TestPerOperation(t *testing.T) {
	for line, want := range map[string]float64{
		"+R:1000:AES-128-GCM:0.030000": 32000,
		"+R7:1000:prime256v1:0.06":     50000, // the start was seen late
		"+R:0:AES-128-GCM:0.030000":    0,
		"+R:-1:AES-128-GCM:0.030000":   0,
		"+R:1000:AES-128-GCM":          0,
		"+R":                           0,
	} {
		if got, err := perOperation(line, 32*time.Millisecond); got != want || (err == nil) != (want != 0) {
			t.Errorf("%s: got %v, %v, want %v", line, got, err, want)
		}
	}
}

func TestSliceWithNoOperationIsRepeated(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs a shell script")
	}
	path := filepath.Join(t.TempDir(), "openssl")
	const script = `#!/bin/sh
trap '' ALRM
count=0
[ -e "$0.ran" ] && count=5
: >"$0.ran"
printf '+DT\n+R:%s:cipher:0.03\n' $count >&2
`
	if err := os.WriteFile(path, []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	if ns, err := (&OpenSSL{path: path}).slice(&opensslJob{}, 0, time.Millisecond); err != nil || ns <= 0 {
		t.Errorf("got %v, %v", ns, err)
	}
}

func TestOpenSSL(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the openssl command")
	}
	openssl, err := FindOpenSSL(testutil.Program(t, "openssl"))
	if err != nil {
		t.Fatal(err)
	}
	const slice = 30 * time.Millisecond
	for _, job := range []*opensslJob{
		{args: []string{"-evp", "aes-128-gcm"}},
		{args: []string{"ecdsap256"}, phase: 1},
	} {
		if ns, err := openssl.slice(job, 16384, slice); err != nil || ns <= 0 {
			t.Errorf("%v: got %v, %v", job, ns, err)
		}
	}
	for _, job := range []*opensslJob{
		{args: []string{"-evp", "no-such-cipher"}},
		{args: []string{"-evp", "aes-128-gcm"}, phase: 1},
	} {
		if ns, err := openssl.slice(job, 16384, slice); err == nil {
			t.Errorf("%v: got %v and no error", job, ns)
		}
	}
}
