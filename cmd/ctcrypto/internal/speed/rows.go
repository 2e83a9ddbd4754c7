// Package speed holds the rows of "ctcrypto speed", and measures them. The
// same rows are this package's Go benchmarks:
//
//	go test -run '^$' -bench 'Rows/AES-128-GCM$/1350' ./cmd/ctcrypto/internal/speed
package speed

import "slices"

var families []func() []Row

// register adds a family of algorithms. Each has a file of its own, which calls it.
func register(family func() []Row) { families = append(families, family) }

// Rows returns every row: first the families that are measured in bytes.
func Rows() []Row {
	var bulk, rest []Row
	for _, family := range families {
		if rows := family(); slices.ContainsFunc(rows, func(r Row) bool { return r.Bytes > 0 }) {
			bulk = append(bulk, rows...)
		} else {
			rest = append(rest, rows...)
		}
	}
	return append(bulk, rest...)
}

// Headline returns the few rows that sum the library up.
func Headline() []Row {
	return slices.DeleteFunc(Rows(), func(r Row) bool { return !r.headline })
}

// A Row is one operation, as each side does it.
type Row struct {
	Name  string
	Bytes int // how many one operation handles, or 0 if that is not the measure

	headline bool
	ours     side
	std      side        // the standard library or x/crypto; nil if they lack it
	openssl  *opensslJob // nil if nothing that OpenSSL times is close enough
}

// Sides names the sides that run in this process: "ours", and "Go" if it has the row.
func (r Row) Sides() []string {
	if r.std == nil {
		return []string{"ours"}
	}
	return []string{"ours", "Go"}
}

// Prepare sets one of the [Row.Sides] up, and returns a function that performs
// the operation n times.
func (r Row) Prepare(side string) func(n int) {
	if side == "Go" {
		return r.std()
	}
	return r.ours()
}

// A side prepares its keys and buffers, and returns the loop to be timed.
type side func() loop

// A loop performs the operation n times. It panics if the operation fails,
// so that a failure is never timed.
type loop func(n int)

// buffers returns an input of n bytes and room for an output a little longer.
// They lie half a page apart modulo 4,096, for every side alike: at small
// distances processors take loads to depend on earlier stores, and stall.
func buffers(n int) (in, out []byte) {
	const page, spare = 4096, 64
	offset := (n+page)/page*page + page/2
	both := filler(offset + n + spare)
	return both[:n:n], both[offset:]
}

// filler returns n arbitrary bytes.
func filler(n int) []byte {
	b := make([]byte, n)
	for i := range b {
		b[i] = byte(167*i + 13)
	}
	return b
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
