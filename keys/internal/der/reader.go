package der

import (
	"errors"
	"math"
)

// ErrTruncated means that the input ends inside an element.
var ErrTruncated = errors.New("an element is cut short")

var (
	errMissing  = errors.New("a field is missing or has the wrong type")
	errExtra    = errors.New("extra bytes follow the last field")
	errLongTag  = errors.New("a tag is out of range")
	errLength   = errors.New("a length is invalid")
	errDepth    = errors.New("elements are nested over the limit of 32 deep")
	errVersion  = errors.New("the version number is padded")
	errInteger  = errors.New("an integer is empty or negative")
	errBits     = errors.New("a bit string is not whole bytes")
	errOID      = errors.New("an object identifier is invalid")
	errNotEmpty = errors.New("a NULL is not empty")
)

// A Reader takes elements from the front of its input, without copying them.
//
// It shares its first error with the readers that [Reader.Enter] makes from it.
// After an error all of them are empty and return zero values, so a caller can
// read a whole structure and check once, with [Reader.End].
type Reader struct {
	rest []byte
	err  *error
}

// NewReader returns a reader of data.
func NewReader(data []byte) *Reader { return &Reader{data, new(error)} }

func (r *Reader) fail(err error) {
	if *r.err == nil {
		*r.err = err
	}
}

// Err returns the first error.
func (r *Reader) Err() error { return *r.err }

// End makes it an error for any input to remain, and returns the first error.
func (r *Reader) End() error {
	if len(r.rest) > 0 {
		r.fail(errExtra)
	}
	return r.Err()
}

// Peek returns the next element's tag, or 0 if there is none.
func (r *Reader) Peek() Tag {
	if r.Err() != nil || len(r.rest) == 0 {
		return 0
	}
	return Tag(r.rest[0]) //ct:declassify a format's tag
}

// Read returns the contents of the next element, which must have the given tag.
//
//ct:public tag
func (r *Reader) Read(tag Tag) []byte {
	if tag == 0 || r.Peek() != tag {
		r.fail(errMissing)
		return nil
	}
	contents, rest, err := cutElement(r.rest)
	if err != nil {
		r.fail(err)
		return nil
	}
	r.rest = rest
	return contents
}

// Whole is Read, but returns the element as it is in the input, header and all.
//
//ct:public tag
func (r *Reader) Whole(tag Tag) []byte {
	before := r.rest
	r.Read(tag)
	return before[:len(before)-len(r.rest)]
}

func bigEndian(b []byte) (x uint64) {
	for _, v := range b {
		x = x<<8 | uint64(v)
	}
	return x
}

// Enter returns a reader of the contents of the next element, which must have
// the given tag.
//
//ct:public tag
func (r *Reader) Enter(tag Tag) *Reader { return &Reader{r.Read(tag), r.err} }

// Only is Enter for an element that nothing may follow.
//
//ct:public tag
func (r *Reader) Only(tag Tag) *Reader {
	inner := r.Enter(tag)
	r.End()
	return inner
}

// Skip passes over the next element if it has the given tag.
//
//ct:public tag
func (r *Reader) Skip(tag Tag) {
	if r.Peek() == tag {
		r.Read(tag)
	}
}

// OptionalNull passes over a NULL, if one is next.
func (r *Reader) OptionalNull() {
	if r.Peek() == Null && len(r.Read(Null)) > 0 {
		r.fail(errNotEmpty)
	}
}

// Unsigned reads an INTEGER that is not negative, as big-endian bytes. Leading
// zeros are allowed and kept, so that nothing has to look for them.
func (r *Reader) Unsigned() []byte {
	contents := r.Read(Integer)
	//ct:declassify an accept or reject verdict
	if len(contents) > 0 && contents[0]>>7 == 0 {
		return contents
	}
	r.fail(errInteger)
	return nil
}

// PublicInt reads and reveals an INTEGER that is not negative: a version, a
// count or a public exponent. One of over 8 bytes reads as [math.MaxInt64].
func (r *Reader) PublicInt() int64 {
	contents := r.Unsigned()
	if len(contents) > 8 {
		return math.MaxInt64
	}
	return int64(bigEndian(contents)) //ct:declassify a format's version or count, or a published exponent
}

// Version is PublicInt for a number that must be in its shortest form (X.690,
// section 8.3.2).
func (r *Reader) Version() int64 {
	ahead := *r
	size, version := len(ahead.Read(Integer)), r.PublicInt()
	if size > 1 && size <= 8 && version>>(8*size-9) == 0 {
		r.fail(errVersion)
	}
	return version
}

// Bits reads a BIT STRING of whole bytes, under the given tag.
//
//ct:public tag
func (r *Reader) Bits(tag Tag) []byte {
	contents := r.Read(tag)
	//ct:declassify a format's length: the count of unused bits
	if len(contents) > 0 && contents[0] == 0 {
		return contents[1:]
	}
	r.fail(errBits)
	return nil
}

// OID reads and reveals an OBJECT IDENTIFIER.
func (r *Reader) OID() (id OID) {
	if contents := r.Read(ObjectIdentifier); len(contents) <= maxOIDSize {
		name := contents //ct:declassify a format's tag: the name of an algorithm
		id = decodeOID(name)
	}
	if id == "" {
		r.fail(errOID)
	}
	return id
}
