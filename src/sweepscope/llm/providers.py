"""The services that a model's name can start with. pydantic-ai knows each by the same name."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Provider:
    key_variables: tuple[str, ...]
    origin: str | None = None
    url_variable: str | None = None
    local: bool = False
    """It is mostly run by its user, so it needs an address and may have no key."""


PROVIDERS = {
    "openai": Provider(("OPENAI_API_KEY",), "https://api.openai.com", "OPENAI_BASE_URL"),
    "anthropic": Provider(
        ("ANTHROPIC_API_KEY",), "https://api.anthropic.com", "ANTHROPIC_BASE_URL"
    ),
    "google": Provider(
        ("GOOGLE_API_KEY", "GEMINI_API_KEY"),
        "https://generativelanguage.googleapis.com",
        "GOOGLE_GEMINI_BASE_URL",
    ),
    "azure": Provider(("AZURE_OPENAI_API_KEY",), None, "AZURE_OPENAI_ENDPOINT"),
    "ollama": Provider(("OLLAMA_API_KEY",), "https://ollama.com", "OLLAMA_BASE_URL", local=True),
    "vllm": Provider(("VLLM_API_KEY",), None, "VLLM_BASE_URL", local=True),
    "openrouter": Provider(("OPENROUTER_API_KEY",), "https://openrouter.ai"),
    "deepseek": Provider(("DEEPSEEK_API_KEY",), "https://api.deepseek.com"),
    "alibaba": Provider(
        ("ALIBABA_API_KEY", "DASHSCOPE_API_KEY"), "https://dashscope-intl.aliyuncs.com"
    ),
    "cerebras": Provider(("CEREBRAS_API_KEY",), "https://api.cerebras.ai"),
    "fireworks": Provider(("FIREWORKS_API_KEY",), "https://api.fireworks.ai"),
    "moonshotai": Provider(
        ("MOONSHOTAI_API_KEY",), "https://api.moonshot.ai", "MOONSHOTAI_BASE_URL"
    ),
    "nebius": Provider(("NEBIUS_API_KEY",), "https://api.studio.nebius.com"),
    "together": Provider(("TOGETHER_API_KEY",), "https://api.together.xyz"),
    "vercel": Provider(("VERCEL_AI_GATEWAY_API_KEY",), "https://ai-gateway.vercel.sh"),
    "zai": Provider(("ZAI_API_KEY",), "https://api.z.ai"),
}
ALIASES = {"gemini": "google", "google-gla": "google", "claude": "anthropic"}
WITH_OWN_SDK = ("openai", "anthropic", "google")
"""All others are reached through OpenAI's SDK."""


def compatible_at(origin: str) -> str:
    """The provider of the OpenAI-compatible server at this origin."""
    others = (name for name in PROVIDERS if name not in WITH_OWN_SDK)
    return next((name for name in others if PROVIDERS[name].origin == origin), "openai")
