terraform {
  required_providers {
    coder = {
      source  = "coder/coder"
      version = "~> 2.0"
    }
    aws = {
      source = "hashicorp/aws"
    }
  }
}

variable "region" {
  description = "The AWS region that workspaces run in."
  type        = string
  default     = "us-east-1"
}

provider "aws" {
  region = var.region
}

data "coder_workspace" "me" {}

data "coder_workspace_owner" "me" {}

data "coder_parameter" "instance_type" {
  name         = "instance_type"
  display_name = "Machine"
  default      = "t3.medium"
  mutable      = true

  option {
    name  = "2 cores, 4 GiB"
    value = "t3.medium"
  }

  option {
    name  = "2 cores, 8 GiB"
    value = "t3.large"
  }

  option {
    name  = "4 cores, 16 GiB"
    value = "t3.xlarge"
  }
}

data "coder_parameter" "disk" {
  name         = "disk"
  display_name = "Disk size"
  description  = "In GiB. It can grow later, but not shrink."
  type         = "number"
  default      = 30
  mutable      = true

  validation {
    min       = 10
    max       = 500
    monotonic = "increasing"
  }
}

resource "coder_agent" "main" {
  count = data.coder_workspace.me.start_count

  os   = "linux"
  arch = "amd64"
  auth = "aws-instance-identity"

  env = {
    GIT_AUTHOR_NAME  = coalesce(data.coder_workspace_owner.me.full_name, data.coder_workspace_owner.me.name)
    GIT_AUTHOR_EMAIL = data.coder_workspace_owner.me.email
  }

  metadata {
    key          = "cpu"
    display_name = "CPU"
    script       = "coder stat cpu"
    interval     = 10
    timeout      = 1
  }

  metadata {
    key          = "memory"
    display_name = "Memory"
    script       = "coder stat mem"
    interval     = 10
    timeout      = 1
  }

  metadata {
    key          = "disk"
    display_name = "Disk"
    script       = "coder stat disk --path \"$HOME\""
    interval     = 60
    timeout      = 1
  }
}

module "code-server" {
  count = data.coder_workspace.me.start_count

  source   = "registry.coder.com/coder/code-server/coder"
  version  = "~> 1.0"
  agent_id = coder_agent.main[0].id
}

data "aws_ami" "ubuntu" {
  most_recent = true
  owners      = ["099720109477"]

  filter {
    name   = "name"
    values = ["ubuntu/images/hvm-ssd-gp3/ubuntu-noble-24.04-amd64-server-*"]
  }
}

resource "aws_instance" "workspace" {
  ami           = data.aws_ami.ubuntu.id
  instance_type = data.coder_parameter.instance_type.value

  user_data = <<-EOT
    Content-Type: multipart/mixed; boundary="part"
    MIME-Version: 1.0

    --part
    Content-Type: text/cloud-config

    cloud_final_modules:
      - [scripts-user, always]

    --part
    Content-Type: text/x-shellscript

    #!/bin/sh
    set -eu

    id coder >/dev/null 2>&1 || useradd --create-home --shell /bin/bash coder
    echo 'coder ALL=(ALL) NOPASSWD:ALL' >/etc/sudoers.d/coder
    echo '${base64encode(try(coder_agent.main[0].init_script, ""))}' | base64 -d >/opt/coder-init

    cat >/etc/systemd/system/coder-agent.service <<'UNIT'
    [Unit]
    Description=Coder agent
    Wants=network-online.target
    After=network-online.target

    [Service]
    User=coder
    ExecStart=/bin/sh /opt/coder-init
    Restart=always
    RestartSec=10

    [Install]
    WantedBy=multi-user.target
    UNIT
    systemctl daemon-reload
    systemctl restart coder-agent.service
    --part--
  EOT

  tags = {
    Name              = "coder-${data.coder_workspace_owner.me.name}-${data.coder_workspace.me.name}"
    Coder_Provisioned = "true"
  }

  root_block_device {
    volume_size = data.coder_parameter.disk.value
  }

  # A newer image would replace the instance, and lose the owner's files.
  lifecycle {
    ignore_changes = [ami]
  }
}

resource "aws_ec2_instance_state" "power" {
  instance_id = aws_instance.workspace.id
  state       = data.coder_workspace.me.transition == "start" ? "running" : "stopped"
}

resource "coder_metadata" "machine" {
  resource_id = aws_instance.workspace.id

  item {
    key   = "Region"
    value = var.region
  }

  item {
    key   = "Instance type"
    value = aws_instance.workspace.instance_type
  }
}
