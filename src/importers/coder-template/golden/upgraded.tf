terraform {
  required_providers {
    coder = {
      source  = "coder/coder"
      version = "~> 2.0"
    }
  }
}

provider "coder" {
}

data "coder_workspace" "me" {}

data "coder_workspace_owner" "me" {}

resource "coder_agent" "dev" {
  os   = "linux"
  arch = "amd64"
}

resource "coder_script" "dev_startup" {
  agent_id           = coder_agent.dev.id
  display_name       = "Startup script"
  run_on_start       = true
  start_blocks_login = true
  timeout            = 180

  script = <<-EOT
    git config --global user.email ${data.coder_workspace_owner.me.email}
  EOT
}

resource "coder_app" "web" {
  agent_id     = coder_agent.dev.id
  slug         = "web"
  display_name = "Web"
  url          = "http://localhost:3000"
  subdomain    = true
}

# One pod for each owner.
resource "kubernetes_pod" "dev" {
  count = data.coder_workspace.me.start_count
  metadata {
    name = "coder-${data.coder_workspace_owner.me.name}"
  }
  spec {
    container {
      image   = "ubuntu"
      command = ["sh", "-c", coder_agent.dev.init_script]
    }
  }
}
