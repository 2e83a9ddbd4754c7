package mldsa

import (
	"crypto"
	"errors"
	"fmt"
	"reflect"

	"github.com/ctcrypto/ctcrypto/internal/lattice/dsa"
)

// MLDSAMu, as the options of [PrivateKey.Sign], says that the message is μ: the 64 bytes
// that FIPS 204 derives from the public key, the context and the real message (RFC 9881,
// appendix D). The signature is an ordinary one of that message. It equals Go 1.27's
// crypto.MLDSAMu.
const MLDSAMu crypto.Hash = 20

// Options are those of signing and verifying. Nil means the zero value.
//
//ct:public
type Options struct {
	// Context tells apart signatures made for different purposes: one verifies
	// only with the context that it was made with. It has at most 255 bytes.
	Context string
}

// HashFunc returns zero, as [crypto.SignerOpts] requires of an unhashed message.
func (opts *Options) HashFunc() crypto.Hash { return 0 }

func (opts *Options) context() (string, error) {
	if opts == nil {
		return "", nil
	}
	if len(opts.Context) > dsa.MaxContext {
		return "", fmt.Errorf("mldsa: bad context length %d, want at most %d", len(opts.Context), dsa.MaxContext)
	}
	return opts.Context, nil
}

var errOptions = errors.New("mldsa: opts must be a crypto.Hash, or the *Options of this package or of crypto/mldsa")

// readOptions returns the context that opts gives, or says that the message is μ.
//
//ct:public opts
func readOptions(opts crypto.SignerOpts) (context string, isMu bool, err error) {
	switch opts := opts.(type) {
	case nil:
		return "", false, nil
	case crypto.Hash:
		if opts != 0 && opts != MLDSAMu {
			return "", false, fmt.Errorf("mldsa: hash is %v, want zero (an unhashed message) or MLDSAMu", opts)
		}
		return "", opts == MLDSAMu, nil
	case *Options:
		context, err = opts.context()
		return context, false, err
	}

	// To name crypto/mldsa's type would need Go 1.27, and link its ML-DSA. Should that
	// type gain a field, it no longer converts, and is refused.
	v, ours := reflect.ValueOf(opts), reflect.TypeFor[*Options]()
	if !v.CanConvert(ours) || v.Type().Elem().PkgPath() != "crypto/mldsa" {
		return "", false, errOptions
	}
	context, err = v.Convert(ours).Interface().(*Options).context()
	return context, false, err
}
