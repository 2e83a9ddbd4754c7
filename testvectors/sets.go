package testvectors

import (
	"bytes"
	"fmt"

	"github.com/ctcrypto/ctcrypto/internal/backend"
)

var families []func() []set

// register adds a family of algorithms. Each has a file of its own, which calls it.
func register(family func() []set) { families = append(families, family) }

func allSets() (sets []set) {
	for _, family := range families {
		sets = append(sets, family()...)
	}
	return sets
}

// A set gives the meaning of the files named NAME.jsonl and NAME.jsonl.gz.
type set struct {
	name string
	// blank returns a pointer to a struct for parse to fill. It is nil for
	// a set that this version does not know.
	blank func() record
	// primitives are all those whose kernels a record can reach.
	primitives []*backend.Primitive
}

// A record is one line of a vector file. See decodeFields for how its struct
// declares the line's fields.
type record interface {
	// check runs the record on the kernels selected now, and must leave the
	// record unchanged. It returns nil, a skip, or what went wrong.
	check() error
}

// A skip is the reason why a record cannot run.
type skip string

func (s skip) Error() string { return string(s) }

// unknownRecord stands for each record of a set that is not in allSets.
type unknownRecord struct{}

func (unknownRecord) check() error { return skip("no algorithm here goes by this file's name") }

// define returns a set whose records each start as a copy of template, whose
// unexported fields can tell one algorithm from another.
func define[R any, P interface {
	*R
	record
}](name string, template R, primitives ...*backend.Primitive) set {
	blank := func() record {
		r := template
		return P(&r)
	}
	return set{name, blank, primitives}
}

func findSet(name string) set {
	for _, s := range allSets() {
		if s.name == name {
			return s
		}
	}
	return set{name: name}
}

// expect returns an error that shows where got first differs from want.
func expect(what string, result, answer []byte) error {
	got := result  //ct:declassify made from a test key, to be compared and printed
	want := answer //ct:declassify a record's known answer
	if bytes.Equal(got, want) {
		return nil
	}
	if len(got) != len(want) {
		return fmt.Errorf("%s has %d bytes, want %d", what, len(got), len(want))
	}
	at := 0
	for got[at] == want[at] {
		at++
	}
	end := min(at+16, len(got))
	return fmt.Errorf("%s differs from byte %d: got %x, want %x", what, at, got[at:end], want[at:end])
}
