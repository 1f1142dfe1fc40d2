package hub

import (
	"maps"
	"slices"
)

// Default is the base model that the shipped adapters were trained on.
const Default = "google/flan-t5-base"

const (
	configFile    = "config.json"
	tokenizerFile = "spiece.model"
	weightsFile   = "model.safetensors"
	fileList      = configFile + ", " + tokenizerFile + " and " + weightsFile
)

type pinnedFile struct {
	name   string
	size   int64
	sha256 string
}

type pinnedModel struct {
	revision                   string
	config, tokenizer, weights pinnedFile
}

var t5Tokenizer = pinnedFile{tokenizerFile, 791656, "d60acb128cf7b7f2536e8f38a5b18a05535c9e14c7a355904270e15b0945ea86"}

var pins = map[string]pinnedModel{
	Default: {
		revision:  "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2",
		config:    pinnedFile{configFile, 1404, "7c1853dbfa0e4aac093eb109a358b6ab25fe86b7c15185a91322f0ed26f0f940"},
		tokenizer: t5Tokenizer,
		weights:   pinnedFile{weightsFile, 990345061, "1dfb70afdcedceb9f9fae2f9b68e004ad934361fb35b9b2bd50b45ea90790fc8"},
	},
	"google/flan-t5-small": {
		revision:  "0fc9ddf78a1e988dac52e2dac162b0ede4fd74ab",
		config:    pinnedFile{configFile, 1401, "439aa0fecf5a5546a1def68b1fc45e538e2c94528ce805378daf091e2bf6e4de"},
		tokenizer: t5Tokenizer,
		weights:   pinnedFile{weightsFile, 307867048, "495fa51e204676f1a857a9fc13c4c89f3f5ba9f480b898cebca02add25e6d749"},
	},
}

// Names lists the models that can be downloaded, in order.
func Names() []string { return slices.Sorted(maps.Keys(pins)) }

// Pinned returns the SHA-256 of a downloadable model's weights.
func Pinned(name string) (weightsSHA256 string, ok bool) {
	model, ok := pins[name]
	return model.weights.sha256, ok
}
