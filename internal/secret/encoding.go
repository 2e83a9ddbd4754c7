package secret

import (
	"errors"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// A key has no exported field, so an encoder that works by reflection would save
// nothing and report no error. Each key type therefore has MarshalText,
// UnmarshalText and UnmarshalJSON, which fail with these errors.

// NoTextForm returns the error for encoding or decoding a key of a type such as
// "rsa.PublicKey". It recommends the named functions.
func NoTextForm(keyType, use string) error {
	return errors.New("ctcrypto: " + keyType + " has no JSON or text form: use " + use)
}

// RefuseJSON returns the error of a key's UnmarshalText, unless data is null,
// which by JSON's convention changes nothing.
func RefuseJSON(data []byte, unmarshalText func([]byte) error) error {
	//ct:declassify whether the value is null is the format's tag
	if ct.EqualBytes(data, []byte("null")) == 1 {
		return nil
	}
	return unmarshalText(nil)
}
