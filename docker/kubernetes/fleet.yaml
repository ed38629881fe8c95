# Servers on demand, under Agones. Set `image` to where you pushed the one that docker/Dockerfile builds.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: craterfall
spec:
  replicas: 2
  scheduling: Packed
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 27850
          protocol: UDP
      health:
        initialDelaySeconds: 5
        periodSeconds: 5
        failureThreshold: 3
      template:
        metadata:
          labels:
            app.kubernetes.io/name: craterfall-fleet
        spec:
          # Or a Service called craterfall would set CRATERFALL_PORT.
          enableServiceLinks: false
          containers:
            - name: server
              image: craterfall:0.1.0
              env:
                - name: CRATERFALL_HTTP
                  value: 0.0.0.0:27851
                - name: CRATERFALL_LOG_FORMAT
                  value: json
                # The volume goes with the pod, and replays would too.
                - name: CRATERFALL_REPLAY_MIB
                  value: "0"
              ports:
                - name: http
                  containerPort: 27851
              resources:
                requests: {cpu: 250m, memory: 256Mi}
                limits: {memory: 1Gi}
              securityContext:
                runAsNonRoot: true
                runAsUser: 10001
                runAsGroup: 10001
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities:
                  drop: [ALL]
                seccompProfile:
                  type: RuntimeDefault
              volumeMounts:
                - name: data
                  mountPath: /data
          volumes:
            - name: data
              emptyDir: {}
---
# Keeps two empty servers ready, beside those in use.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: craterfall
spec:
  fleetName: craterfall
  policy:
    type: Buffer
    buffer:
      bufferSize: 2
      minReplicas: 2
      maxReplicas: 20
