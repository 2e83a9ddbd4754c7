package rsa

import (
	"errors"

	"github.com/ctcrypto/ctcrypto/internal/secret"
)

// MarshalText returns an error, so that JSON and the like do not save an empty
// key. Use keys.MarshalPKCS8PrivateKeyPEM.
func (PrivateKey) MarshalText() ([]byte, error) {
	return nil, secret.NoTextForm("rsa.PrivateKey", "keys.MarshalPKCS8PrivateKeyPEM")
}

// UnmarshalText returns an error. Use keys.ParsePrivateKey.
func (*PrivateKey) UnmarshalText([]byte) error {
	return secret.NoTextForm("rsa.PrivateKey", "keys.ParsePrivateKey")
}

// UnmarshalJSON returns an error for anything but null. Use keys.ParsePrivateKey.
func (priv *PrivateKey) UnmarshalJSON(data []byte) error {
	return secret.RefuseJSON(data, priv.UnmarshalText)
}

// MarshalText returns an error, so that JSON and the like do not save an empty
// key. Use keys.MarshalPKIXPublicKeyPEM.
func (PublicKey) MarshalText() ([]byte, error) {
	return nil, secret.NoTextForm("rsa.PublicKey", "keys.MarshalPKIXPublicKeyPEM")
}

// UnmarshalText returns an error. Use keys.ParsePublicKey.
func (*PublicKey) UnmarshalText([]byte) error {
	return secret.NoTextForm("rsa.PublicKey", "keys.ParsePublicKey")
}

// UnmarshalJSON returns an error for anything but null. Use keys.ParsePublicKey.
func (pub *PublicKey) UnmarshalJSON(data []byte) error {
	return secret.RefuseJSON(data, pub.UnmarshalText)
}

// MarshalText returns an error, since loggers write nested values as JSON. Save
// a key with keys.MarshalPKCS8PrivateKeyPEM. To write the fields as JSON, convert
// to a type of your own: type saved rsa.Components.
func (Components) MarshalText() ([]byte, error) {
	return nil, errComponentsText
}

var errComponentsText = errors.New("rsa: Components are secret, and are not written as JSON or text: use NewPrivateKey and keys.MarshalPKCS8PrivateKeyPEM")
