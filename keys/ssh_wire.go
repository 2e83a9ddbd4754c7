package keys

import (
	"encoding/binary"
	"errors"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

var (
	errSSHTruncated = errors.New("keys: the OpenSSH key is truncated")
	errSSHTrailing  = errors.New("keys: the OpenSSH key has data after its last field")
	errSSHNegative  = errors.New("keys: the OpenSSH key holds a negative integer")
)

// isSSHName reveals only its verdict: in a damaged file a name may cover private bytes.
//
//ct:public name
func isSSHName(field []byte, name string) bool {
	return ct.EqualBytes(field, []byte(name)) == 1 //ct:declassify a format's tag: the name of an algorithm
}

// An sshReader reads the data types of RFC 4251, section 5. It reveals the
// lengths of fields and nothing of their contents. After an error every later
// field is empty, so a run of reads needs one check.
type sshReader struct {
	rest []byte
	err  error
}

func (r *sshReader) fail(err error) {
	if r.err == nil {
		r.rest, r.err = nil, err
	}
}

// bytes reads a field of n bytes.
func (r *sshReader) bytes(n uint32) []byte {
	if uint64(n) > uint64(len(r.rest)) {
		r.fail(errSSHTruncated)
		return nil
	}
	field := r.rest[:n:n]
	r.rest = r.rest[n:]
	return field
}

// length reads a uint32 that counts what follows it, or the rounds of a KDF.
func (r *sshReader) length() uint32 {
	field := r.bytes(4)
	if len(field) != 4 {
		return 0
	}
	return binary.BigEndian.Uint32(field) //ct:declassify a length of the format
}

func (r *sshReader) string() []byte {
	return r.bytes(r.length())
}

// mpint reads an integer that is not negative, and keeps its leading zeros.
func (r *sshReader) mpint() []byte {
	field := r.string()
	if len(field) > 0 && field[0]>>7 == 1 { //ct:declassify the verdict on an integer's sign
		r.fail(errSSHNegative)
	}
	return field
}

// end returns the first error, or one for bytes left unread.
func (r *sshReader) end() error {
	if len(r.rest) > 0 {
		r.fail(errSSHTrailing)
	}
	return r.err
}
