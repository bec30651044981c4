# One for each workspace.
resource "kubernetes_pod_v1" "box" {
  metadata {
    namespace = "dev"
  }
  # Left over from the former spec:
  # min_ready_seconds = 5 # or the proxy is early

  # The pod.
  spec {
    security_context {
      run_as_user = 1001
      fs_group    = 50
    }
    container {
      image = "proxy"
    }
    container {
      image             = "ubuntu"
      image_pull_policy = "Always" # it changes daily
      command           = ["bash", "-c", coder_agent.dev.init_script]
      args = [<<END
  as it is
END
      ]
      security_context {
        run_as_user = "1001"
      }
      resources {
        limits = {
          "nvidia.com/gpu" = 1
        }
      }
      volume_mount {
        name       = "files"
        mount_path = "/home/me"
      }
    }
    volume {
      name = "files"
      persistent_volume_claim {
        claim_name = kubernetes_persistent_volume_claim.files.metadata.0.name
      }
    }
  }
}

output "id" {
  value = kubernetes_pod_v1.box.id
}
