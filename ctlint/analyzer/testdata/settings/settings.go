// Package settings keeps secrets in globals, for its importers to read.
package settings

import (
	"cmp"
	"os"
)

type Config struct{ Addr, Token string }

var (
	Current *Config
	Phrase  = phrase()
	token   = cmp.Or(os.Getenv("API_TOKEN"), "dev")
	key     []byte
)

func getenv(name, fallback string) string {
	if v := os.Getenv(name); v != "" {
		return v
	}
	return fallback
}

func origin(name string) string {
	if os.Getenv(name) == "" {
		return "default"
	}
	return "environment"
}

func Load() { Current = &Config{getenv("ADDR", ":80"), getenv("ADMIN_TOKEN", "")} }

func IsDefault() bool { return origin("ADMIN_TOKEN") == "default" }

func Token() string { return token }

func Check(s string) bool { return s == token } // want `\[compare\]`

//ct:secret return
func phrase() string { return os.Args[1] }

//ct:secret k
func SetKey(k []byte) { key = k }

func Key() []byte { return key }

func Literal(s string) bool {
	var password = "hunter2" //ct:secret
	return s == password     // want `\[compare\]`
}
