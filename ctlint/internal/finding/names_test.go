package finding

import "testing"

func TestShorten(t *testing.T) {
	names := Names{"example.com/go-jose/v4": "jose", "go-tool": "main", "example.com/api/v1": "v1"}
	for name, want := range map[string]string{
		"example.com/go-jose/v4.Parse":                           "jose.Parse",
		"(*example.com/go-jose/v4.Key[example.com/api/v1.T]).Do": "(*jose.Key[v1.T]).Do",
		"go-tool.run$1$2":                                        "main.run's closure",
		"(go-tool.T).Get$bound":                                  "(main.T).Get",
		"the output of example.com/jwt/v5.Sign":                  "the output of jwt.Sign",
		"gopkg.in/yaml.v3.Marshal":                               "yaml.Marshal",
		"v1.Get":                                                 "v1.Get",
		"parameter key":                                          "parameter key",
	} {
		if got := names.shorten(name); got != want {
			t.Errorf("%q is shortened to %q, want %q", name, got, want)
		}
	}
}
